"""Reads what the broker's event stream holds, to set it against the log."""

from collections.abc import AsyncIterator

import orjson
from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from dealwright.contracts.envelope import Envelope
from dealwright.runtime.broker import EVENTS


async def replay(
    jetstream: JetStreamContext, subject: str = "dealwright.events.>", after: int = 0
) -> AsyncIterator[Envelope]:
    """After a sequence number, up to where the stream ends now. It leaves no consumer behind."""
    last = (await jetstream.stream_info(EVENTS)).state.last_seq
    while after < last:
        try:
            message = await jetstream.get_msg(EVENTS, after + 1, subject, direct=True, next=True)
        except NotFoundError:
            return
        after = message.seq or last
        yield orjson.loads(message.data or b"")
