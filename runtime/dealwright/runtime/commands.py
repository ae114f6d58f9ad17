"""Commands between services, by NATS request and reply, with the user's own token."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.errors import MaxPayloadError, NoRespondersError
from opentelemetry.trace import SpanKind
from pydantic import BaseModel

from dealwright.contracts.access import Principal
from dealwright.contracts.commands import Answer, Command
from dealwright.contracts.problems import Problem, TooLarge, Unavailable
from dealwright.runtime.context import Context
from dealwright.runtime.database import OUT_OF_REACH
from dealwright.runtime.logs import log_failure
from dealwright.runtime.telemetry import NO_SPAN, in_a_trace, span, trace_headers

Handler = Callable[[Any, Principal, Context], Awaitable[BaseModel]]


async def send(context: Context, command: Command[Answer], token: str, timeout: int = 30) -> Answer:
    """Raises the `Problem` that the owning service raised."""
    body, name = command.model_dump_json().encode(), command.NAME
    sending = (
        span(f"send {name}", _attributes("send", name), kind=SpanKind.CLIENT)
        if in_a_trace()
        else NO_SPAN
    )
    try:
        with sending:
            headers = {"Token": token} | trace_headers()
            reply = await context.nats.request(_subject(name), body, timeout, headers=headers)
    except MaxPayloadError:
        raise TooLarge(f"The {name} command is over the broker's limit for a message.") from None
    except NoRespondersError:
        raise Unavailable(f"The service that takes {name} is not running. Try again.") from None
    except NatsError:
        raise Unavailable(f"No answer to {name} came. Look whether it took effect.") from None
    if status := (reply.headers or {}).get("Problem"):
        raise Problem(reply.data.decode(), int(status))
    return command.answer_type().model_validate_json(reply.data)


@asynccontextmanager
async def answering(
    handlers: Mapping[type[Command[Any]], Handler], context: Context
) -> AsyncIterator[None]:
    """Each command goes to one replica. On leaving, those that it has taken are still answered."""
    contracts = {_subject(contract.NAME): contract for contract in handlers}
    begun: set[asyncio.Task[None]] = set()

    async def answer(message: Msg) -> None:
        contract, parent = contracts[message.subject], (message.headers or {}).get("traceparent")
        name, attributes = f"process {contract.NAME}", _attributes("process", contract.NAME)
        with span(name, attributes, parent=parent, kind=SpanKind.SERVER) if parent else NO_SPAN:
            await _answer(contract, handlers[contract], context, message)

    async def receive(message: Msg) -> None:
        task = asyncio.create_task(answer(message))
        begun.add(task)
        task.add_done_callback(begun.discard)

    subscriptions = [
        await context.nats.subscribe(subject, queue="service", cb=receive) for subject in contracts
    ]
    try:
        yield
    finally:
        with suppress(NatsError, TimeoutError):
            async with asyncio.timeout(context.settings.drain_seconds):
                if context.nats.is_connected:
                    await asyncio.gather(*(each.drain() for each in subscriptions))
                await asyncio.gather(*begun)


async def _answer(
    contract: type[Command[Any]], handler: Handler, context: Context, message: Msg
) -> None:
    try:
        who = await context.authenticate((message.headers or {}).get("Token", ""))
        who.require(contract.ROLE)
        answer = await handler(contract.model_validate_json(message.data), who, context)
        await context.nats.publish(message.reply, answer.model_dump_json().encode())
    except Exception as error:
        if not isinstance(error, Problem):
            log_failure(contract.NAME, error)
            advice = "Try again" if isinstance(error, OUT_OF_REACH) else "Its service logged where"
            error = Unavailable(f"{contract.NAME} failed with {type(error).__name__}. {advice}.")
        headers = {"Problem": str(error.status)}
        await context.nats.publish(message.reply, error.detail.encode(), headers=headers)


def _attributes(operation: str, name: str) -> dict[str, str]:
    return {
        "messaging.system": "nats",
        "messaging.operation.name": operation,
        "messaging.operation.type": operation,
        "messaging.destination.name": _subject(name),
    }


def _subject(name: str) -> str:
    return f"dealwright.commands.{name}"
