"""Turns rows of the log into JetStream messages, and has the broker confirm them."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

import asyncpg
import orjson
from nats.js import JetStreamContext
from opentelemetry.trace import SpanKind

from dealwright.contracts.envelope import Envelope
from dealwright.runtime.telemetry import span, traceparent_within

COLUMNS = """e.tenant, e.position, e.stream, e.version, e.type, e.time,
    e.actor, e.cause, e.traceparent, e.data, e.wakes"""
_CONFIRM_SECONDS = 5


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


async def publish(jetstream: JetStreamContext, messages: Iterable[Message]) -> None:
    """In order, without waiting between them. Raises unless every one was stored."""
    confirmations = [
        await jetstream.publish_async(subject, body, headers={"Nats-Msg-Id": id} if id else None)
        for subject, body, id in messages
    ]
    async with asyncio.timeout(_CONFIRM_SECONDS):
        await asyncio.gather(*confirmations)
