"""Reads committed events from the log, and has the broker confirm that it stored their messages."""

import asyncio
from collections.abc import Sequence

from nats.aio.client import Client
from nats.js.api import PubAck

from dealwright.runtime.messages import Message

COMMITTED = """
    (SELECT epoch FROM installation), e.tenant, e.position, e.stream, e.version, e.type, e.time,
    e.actor, e.cause, e.traceparent, e.data, coalesce(e.wakes, '{}')
"""
"""The fields of a `Committed`, from `events e`."""


class Outbox:
    """The one writer to the event stream."""

    def __init__(self, nats: Client) -> None:
        self._nats, self._jetstream = nats, nats.jetstream()
        self._alone = asyncio.Lock()

    async def publish(self, messages: Sequence[Message]) -> None:
        """In order. Raises unless every one was stored.

        A confirmation costs as much as its message. So only the first and the last ask for one,
        unless their sequence numbers leave any doubt about those between.
        """
        async with self._alone:
            first, between = await self._confirmed(messages[0]), messages[1:-1]
            for message in between:
                await self._nats.publish(message.subject, message.body, headers=message.headers)
            last = await self._confirmed(messages[-1]) if len(messages) > 1 else first
            if first.duplicate or last.duplicate or last.seq - first.seq != len(messages) - 1:
                await asyncio.gather(*map(self._confirmed, between))

    async def _confirmed(self, message: Message) -> PubAck:
        return await self._jetstream.publish(message.subject, message.body, headers=message.headers)
