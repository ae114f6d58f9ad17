"""One model, behind LangChain: a call with a time-out, an output limit, and no retry of its own."""

import asyncio
import json
import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import httpx
import httpx2
from langchain.chat_models import init_chat_model
from langchain_core.messages import BaseMessage
from opentelemetry.trace import SpanKind
from pydantic import ValidationError

from dealwright.contracts.budget import Spend
from dealwright.runtime.models.failures import Misconfigured, NoAnswer, Passing
from dealwright.runtime.models.prices import cost_micros, price_of
from dealwright.runtime.models.responses import MAX_BYTES, screen
from dealwright.runtime.models.task import Answer
from dealwright.runtime.settings.models import ModelChoice, Models
from dealwright.runtime.telemetry import span

_CONNECTIONS = 1000
# Always passed, since without an address LangChain may route through LangSmith's gateway.
_ADDRESSES = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
_OURS = {"max_tokens", "max_completion_tokens", "num_predict", "max_retries", "n"}
_FRAMING_TOKENS = 500
"""More than a provider adds around the messages."""
_OLLAMA_WINDOW = 16_384
"""Its default is smaller than a long lead with its facts, and it cuts a prompt without a word."""


class Reply(NamedTuple):
    text: str
    used: Spend


class Chat:
    def __init__(self, choice: ModelChoice, settings: Models) -> None:
        self.choice, self._output_tokens = choice, settings.model_output_tokens
        if taken := _OURS.intersection(choice.options):
            raise Misconfigured(
                f"DEALWRIGHT_MODEL_OPTIONS may not set {min(taken)}, which the budget rests on. "
                "The output limit is DEALWRIGHT_MODEL_OUTPUT_TOKENS."
            )
        self._price = price_of(choice, settings.model_prices)
        self._transport, connection = _connection(choice, self._output_tokens)
        try:
            model = init_chat_model(choice.model, **connection | choice.options)
        except ValidationError as error:  # Its text would repeat the arguments, and so the key.
            named = ", ".join(str(place) for fault in error.errors() for place in fault["loc"][:1])
            raise Misconfigured(f"Check DEALWRIGHT_MODEL_OPTIONS: {named}") from None
        self._answering = cache(
            lambda answer: model.with_structured_output(
                _schema(answer), method="json_schema", include_raw=True, **_strictly(choice)
            )
        )

    async def aclose(self) -> None:
        await self._transport.aclose()

    def most(self, messages: Sequence[BaseMessage], answer: type[Answer]) -> Spend:
        """No call costs more than this, since no token is shorter than a byte."""
        return self._spend(_most_read(messages, answer), self._output_tokens)

    async def call(
        self, messages: Sequence[BaseMessage], answer: type[Answer], seconds: float
    ) -> Reply:
        """Raises `NoAnswer`."""
        attributes: dict[str, str | int] = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": self.choice.provider,
            "gen_ai.request.model": self.choice.name,
            "gen_ai.request.max_tokens": self._output_tokens,
            "gen_ai.output.type": "json",
        }
        with span(f"chat {self.choice.name}", attributes, kind=SpanKind.CLIENT) as current:
            try:
                async with asyncio.timeout(seconds):
                    message = (await self._answering(answer).ainvoke(messages))["raw"]
            except Exception as error:
                raise _explained(error, seconds) from None
            # A count that is missing or impossible gives way to what was reserved.
            usage, most_read = message.usage_metadata or {}, _most_read(messages, answer)
            read, written = usage.get("input_tokens", 0), usage.get("output_tokens", 0)
            read = read if 0 < read <= most_read else most_read
            written = written if 0 < written <= MAX_BYTES else self._output_tokens
            current.set_attribute("gen_ai.usage.input_tokens", read)
            current.set_attribute("gen_ai.usage.output_tokens", written)
        return Reply(message.text, self._spend(read, written))

    def _spend(self, read: int, written: int) -> Spend:
        cost = cost_micros(self._price, read, written)
        return Spend(calls=1, tokens=read + written, cost_micros=cost)


def _connection(
    choice: ModelChoice, output_tokens: int
) -> tuple[httpx.AsyncHTTPTransport | httpx2.AsyncClient, dict[str, Any]]:
    """What to close in the end, and the arguments for the provider's chat model."""
    provider, variable = choice.provider, choice.provider.upper()
    # Without compression, the limit on a body's size is a limit on memory.
    http: dict[str, Any] = {"timeout": None, "event_hooks": {"response": [screen]}}
    headers = {"Accept-Encoding": "identity"}
    if provider == "ollama":
        headers |= {"Authorization": f"Bearer {choice.api_key}"} if choice.api_key else {}
        transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=_CONNECTIONS))
        return transport, {
            "base_url": choice.base_url or None,
            "num_predict": output_tokens,
            "num_ctx": _OLLAMA_WINDOW,
            "async_client_kwargs": http | {"transport": transport, "headers": headers},
        }
    base_url = choice.base_url or os.environ.get(f"{variable}_BASE_URL")
    key = choice.api_key or os.environ.get(f"{variable}_API_KEY")
    if not (key or base_url):
        raise Misconfigured(f"There is no key. Set DEALWRIGHT_MODEL_API_KEY or {variable}_API_KEY.")
    limits = httpx2.Limits(max_connections=_CONNECTIONS, max_keepalive_connections=32)
    client = httpx2.AsyncClient(limits=limits, headers=headers, **http)
    return client, {
        "base_url": base_url or _ADDRESSES[provider],
        "api_key": key or "none",
        "max_tokens": output_tokens,
        "max_retries": 0,
        "http_async_client": client,
    } | ({"http_socket_options": ()} if provider == "openai" else {})  # Else it warns of proxies.


def _strictly(choice: ModelChoice) -> dict[str, Any]:
    return {"strict": True} if choice.provider == "openai" else {}


@cache
def _schema(answer: type[Answer]) -> dict[str, Any]:
    """Given a class, OpenAI's SDK would validate the reply itself, and lose it if it failed."""
    return answer.model_json_schema()


def _most_read(messages: Sequence[BaseMessage], answer: type[Answer]) -> int:
    texts = [json.dumps(_schema(answer)), *(message.text for message in messages)]
    return _FRAMING_TOKENS + sum(len(text.encode()) for text in texts)


def _explained(error: Exception, seconds: float) -> NoAnswer:
    if isinstance(error, TimeoutError):
        return NoAnswer(f"It gave no answer in {seconds:.0f} seconds.", billed=True)
    for cause in _causes(error):
        if isinstance(cause, NoAnswer):
            return cause
        if isinstance(cause, httpx.TransportError | httpx2.TransportError):
            sent = not isinstance(cause, httpx.ConnectError | httpx2.ConnectError)
            return Passing("The connection to its server failed.", billed=sent)
        if type(cause).__name__ == "LengthFinishReasonError":
            return NoAnswer("It did not end within DEALWRIGHT_MODEL_OUTPUT_TOKENS.", billed=True)
    return NoAnswer(f"Its reply could not be read ({type(error).__name__}).", billed=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
