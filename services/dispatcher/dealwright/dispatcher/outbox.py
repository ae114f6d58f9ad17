"""Reads committed events from the log, and has the broker confirm that it stored their messages."""

import asyncio
from collections.abc import Sequence

import orjson
from nats.aio.client import Client
from nats.aio.msg import Msg

from dealwright.runtime.messages import Message

COMMITTED = """
    (SELECT epoch FROM installation), e.tenant, e.position, e.stream, e.version, e.type, e.time,
    e.actor, e.cause, e.traceparent, e.data, coalesce(e.wakes, '{}')
"""
"""The fields of a `Committed`, from `events e`."""

_CONFIRM_SECONDS = 5


class NotStored(Exception):
    """JetStream refused a message, or has no stream for it."""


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
        for message in messages:
            await nats.publish(message.subject, message.body, inbox, message.headers)
        async with asyncio.timeout(_CONFIRM_SECONDS):
            await stored
    finally:
        await confirmations.unsubscribe()
