"""Turns rows of the log into JetStream messages, and has the broker confirm them."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import asyncpg
import orjson
from nats.aio.client import Client
from nats.aio.msg import Msg
from opentelemetry.trace import SpanKind

from dealwright.contracts.envelope import Envelope
from dealwright.runtime.telemetry import span, traceparent_within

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


def envelope(row: asyncpg.Record, epoch: int) -> tuple[str, bytes]:
    """The event's id and its CloudEvents JSON."""
    tenant, position, stream, version, type_, time, actor, cause, traceparent, data = row[:10]
    id = f"{epoch}.{tenant}.{position}"
    if traceparent:
        with span(f"send {type_}", parent=traceparent, kind=SpanKind.PRODUCER):
            traceparent = traceparent_within(traceparent)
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
        "traceparent": traceparent,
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
