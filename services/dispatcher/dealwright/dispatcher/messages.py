"""Turns rows of the log into JetStream messages, and has the broker confirm them."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import asyncpg
import orjson
from nats.aio.client import Client
from nats.aio.msg import Msg
from opentelemetry.trace import Span, SpanKind

from dealwright.contracts.envelope import Envelope, event_subject
from dealwright.runtime.telemetry import begin, fail, traceparent, tracing

COLUMNS = """e.tenant, e.position, e.stream, e.version, e.type, e.time,
    e.actor, e.cause, e.traceparent, e.data, e.wakes"""
_CONFIRM_SECONDS = 5


class NotStored(Exception):
    """JetStream refused a message, or has no stream for it."""


class Message(NamedTuple):
    subject: str
    body: bytes
    id: str | None = None
    """The broker drops a second message with the same id, for two minutes."""


@contextmanager
def sending(rows: Sequence[asyncpg.Record]) -> Iterator[list[str | None]]:
    """Around publishing the rows. Gives each one's traceparent, which is its own `send` span."""
    if not tracing():
        yield [None] * len(rows)
        return
    spans = [_send_span(row) if row["traceparent"] else None for row in rows]
    try:
        yield [traceparent(span) if span else None for span in spans]
    except Exception as error:
        for span in filter(None, spans):
            fail(span, error)
        raise
    finally:
        for span in filter(None, spans):
            span.end()


def _send_span(row: asyncpg.Record) -> Span:
    attributes = {
        "messaging.system": "nats",
        "messaging.operation.name": "send",
        "messaging.operation.type": "send",
        "messaging.destination.name": event_subject(row["type"], row["tenant"]),
        "cloudevents.event_type": f"dealwright.{row['type']}",
        "dealwright.tenant": row["tenant"],
        "dealwright.run": row["stream"],
    }
    name = f"send {row['type'].rpartition('.')[0]}"
    return begin(name, attributes, parent=row["traceparent"], kind=SpanKind.PRODUCER)


def envelope(row: asyncpg.Record, epoch: int, sent_in: str | None = None) -> tuple[str, bytes]:
    """The event's id and its CloudEvents JSON."""
    tenant, position, stream, version, type_, time, actor, cause, appended_in, data = row[:10]
    id = f"{epoch}.{tenant}.{position}"
    event: Envelope = {
        "specversion": "1.0",
        "id": id,
        "source": f"/dealwright/{tenant}",
        "type": f"dealwright.{type_}",
        "subject": stream,
        "time": time,
        "tenant": tenant,
        "position": str(position),
        "version": version,
        "actor": actor,
        "cause": cause and str(cause),
        "traceparent": sent_in or appended_in,
        "data": orjson.Fragment(data),
    }
    return id, orjson.dumps(event)


async def publish(nats: Client, messages: Sequence[Message]) -> None:
    """In order, without waiting between them. Raises unless every one was stored.

    One subscription counts the confirmations, which costs far less than a future for each.
    """
    if not (unconfirmed := len(messages)):
        return
    stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def confirm(reply: Msg) -> None:
        nonlocal unconfirmed
        unconfirmed -= 1
        if stored.done():
            return
        if not reply.data or "error" in orjson.loads(reply.data):
            stored.set_exception(NotStored())
        elif not unconfirmed:
            stored.set_result(None)

    inbox = nats.new_inbox()
    confirmations = await nats.subscribe(inbox, cb=confirm)
    try:
        for subject, body, id in messages:
            await nats.publish(subject, body, inbox, {"Nats-Msg-Id": id} if id else None)
        async with asyncio.timeout(_CONFIRM_SECONDS):
            await stored
    finally:
        await confirmations.unsubscribe()
