"""Everything else that the operator has named. No mail and no event is sent to any of it."""

import asyncio
import os
from collections.abc import Awaitable, Iterator
from typing import get_args

import httpx
from pydantic import ValidationError

from dealwright.contracts.due import ModelAgent
from dealwright.delivery.letters import sender
from dealwright.delivery.smtp import SmtpPool
from dealwright.gateway.mail.imap import Folder
from dealwright.infra.doctor.diagnosis import SECONDS, CheckFailed, Diagnosis, attempt
from dealwright.runtime.models.task import Answer
from dealwright.runtime.settings import Settings
from dealwright.runtime.settings.inbound import Imap
from dealwright.runtime.settings.models import AgentsModel
from dealwright.runtime.settings.outbound import Destinations
from dealwright.runtime.settings.remotes import Remote
from dealwright.runtime.telemetry import collector


class _Greeting(Answer):
    word: str


def peer_checks(settings: Settings) -> Iterator[Awaitable[Diagnosis]]:
    yield from _destinations(settings, settings, "")
    for tenant, own in settings.outbound.items():
        yield from _destinations(settings, own, f"outbound.{tenant}.")
    for name, box in settings.mailboxes.items():
        if box.imap:
            yield attempt(f"Mailbox {name}", _imap(box.imap), f"Check mailboxes.{name}.imap.")
    for tenant, agent in settings.finance.items():
        yield attempt(f"Finance agent of {tenant}", _agent(agent), f"Check finance.{tenant}.")
    for tenant, api in settings.firmographics.items():
        mend = f"Check firmographics.{tenant}.url."
        yield attempt(f"Firmographics of {tenant}", _reachable(api.url), mend)
    if settings.oidc:
        yield attempt("Sign-in", _oidc(settings.oidc.issuer), "Check oidc.issuer.")
    if collector():
        mend = "Check OTEL_EXPORTER_OTLP_ENDPOINT: it must take OTLP over HTTP, often on port 4318."
        yield attempt("Collector", asyncio.to_thread(_collector), mend)


def model_checks(settings: Settings) -> Iterator[Awaitable[Diagnosis]]:
    choices = filter(None, map(settings.model_for, get_args(ModelAgent)))
    for choice in {each.model_dump_json(): each for each in choices}.values():
        mend = "Check `model`, `model_base_url` and `model_api_key`, or the agent's in `models`."
        patience = settings.model_seconds + SECONDS
        yield attempt(f"Model {choice.model}", _model(choice, settings), mend, patience)


def _destinations(
    settings: Settings, to: Destinations, table: str
) -> Iterator[Awaitable[Diagnosis]]:
    if to.smtp_url:
        mend = f"Check {table}smtp_url and {table}mail_from and, for a private CA, smtp_ca_file."
        yield attempt(f"{table}SMTP", _smtp(to, settings), mend)
    urls = {f"webhooks.{name}": hook.url for name, hook in to.webhooks.items()}
    others = {"erp_webhook": to.erp_webhook and to.erp_webhook.url, "slack_url": to.slack_url}
    for name, url in (urls | others).items():
        if url:
            yield attempt(table + name, _reachable(str(url)), f"Check the URL of {table}{name}.")


async def _smtp(to: Destinations, settings: Settings) -> str:
    if not (to.mail_from or settings.mail_from or to.smtp_is_sink):
        raise CheckFailed("Mail has no sender.", "Set DEALWRIGHT_MAIL_FROM.")
    address = sender(to if to.mail_from or to.smtp_is_sink else settings).address
    await SmtpPool(to.smtp_url, settings).check(address)
    return f"It takes mail from {address}."


async def _imap(imap: Imap) -> str:
    (await asyncio.to_thread(Folder, imap)).close()
    return f"Logged in, and {imap.folder} is there."


async def _model(choice: AgentsModel, settings: Settings) -> str:
    """Only a real call shows that the key, the name and structured output all work."""
    from langchain_core.messages import HumanMessage

    from dealwright.runtime.models.chat import Chat

    chat, question = Chat(choice, settings), HumanMessage("Greet me with one word, as JSON.")
    try:
        reply = await chat.call([question], _Greeting, settings.model_seconds)
    finally:
        await chat.aclose()
    try:
        _Greeting.model_validate_json(reply.text)
    except ValidationError:
        mend = "Choose a model and a server that support structured output."
        raise CheckFailed("It answers, but not to the JSON schema it was given.", mend) from None
    return f"It answers to a schema, which took {reply.used.tokens} tokens."


async def _agent(agent: Remote) -> str:
    card = await _document(agent.url, "agent-card.json", agent.headers)
    return f"Its card names it {card.get('name')!r}."


async def _oidc(issuer: str) -> str:
    named = str((await _document(issuer, "openid-configuration", {})).get("issuer"))
    if named.rstrip("/") != issuer.rstrip("/"):
        raise CheckFailed(f"The provider calls itself {named}.", "Set oidc.issuer to that.")
    return "The provider describes itself. Only signing in tries the client's secret."


async def _document(base: str, name: str, headers: dict[str, str]) -> dict[str, object]:
    async with httpx.AsyncClient(headers=headers, timeout=SECONDS) as http:
        response = await http.get(f"{base.rstrip('/')}/.well-known/{name}")
    if not response.is_success:
        raise CheckFailed(f"It answered {response.status_code} for /.well-known/{name}.")
    return dict(response.json())


async def _reachable(url: str) -> str:
    """The path is left alone, since some endpoints act on any request."""
    origin = httpx.URL(url).copy_with(raw_path=b"/")
    async with httpx.AsyncClient(timeout=SECONDS) as http:
        await http.options(origin)
    return f"{origin.host} answers. Its path and its secret were not tried."


def _collector() -> str:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace.export import SpanExportResult

    if os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL") == "grpc":
        raise CheckFailed("Spans go over HTTP, whatever OTEL_EXPORTER_OTLP_PROTOCOL says.")
    if OTLPSpanExporter(timeout=2).export([]) != SpanExportResult.SUCCESS:
        raise CheckFailed("It did not take an empty batch of spans.")
    return "It takes spans."
