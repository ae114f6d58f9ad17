"""Reads what one of the broker's streams holds, to set it against the log."""

from collections.abc import AsyncIterator
from typing import NamedTuple

import orjson
from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from dealwright.contracts.envelope import Envelope


class Held(NamedTuple):
    sequence: int
    subject: str
    event: Envelope


async def replay(
    jetstream: JetStreamContext, stream: str, subject: str = ">", after: int = 0
) -> AsyncIterator[Held]:
    """After a sequence number, up to where the stream ends now. It leaves no consumer behind."""
    last = (await jetstream.stream_info(stream)).state.last_seq
    while after < last:
        try:  # Not a direct get, which a node may answer while it is still catching up.
            message = await jetstream.get_msg(stream, after + 1, subject, next=True)
        except NotFoundError:
            return
        after = message.seq or last
        yield Held(after, message.subject or "", orjson.loads(message.data or b""))
