"""Pulls a consumer's messages with one standing request, and hands over whatever has arrived.

nats-py's `fetch` makes two tasks for each message and a request for each call, which cost as much
as the rest of a turn.
"""

import asyncio
from contextlib import suppress
from time import monotonic

import orjson
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError

# A reconnect drops the request without a word, so this is also how long that can go unnoticed.
_REQUEST_SECONDS = 2
_GRACE_SECONDS = 0.5
_EXPIRED = "408"


class Puller:
    def __init__(self, nats: Client, stream: str, consumer: str) -> None:
        self._nats, self._subject = nats, f"$JS.API.CONSUMER.MSG.NEXT.{stream}.{consumer}"
        self._inbox: Subscription | None = None
        self._arrived: list[Msg] = []
        self._news = asyncio.Event()
        self._awaited = 0
        self._until = 0.0

    async def pull(self, at_most: int) -> list[Msg]:
        """As soon as there are any, or none when the request has ended without them."""
        if not self._arrived:
            if self._awaited <= 0 or monotonic() >= self._until:
                await self._request(at_most)
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._until - monotonic()):
                    await self._news.wait()
        arrived, self._arrived = self._arrived, []
        return arrived

    async def close(self) -> list[Msg]:
        """Ends the request. Gives the messages that it had already brought."""
        if self._inbox:
            with suppress(NatsError, TimeoutError):
                await asyncio.wait_for(self._inbox.drain(), _REQUEST_SECONDS)
        return self._arrived

    async def _request(self, count: int) -> None:
        self._awaited, self._until = count, monotonic() + _REQUEST_SECONDS + _GRACE_SECONDS
        if not self._inbox:
            self._inbox = await self._nats.subscribe(self._nats.new_inbox(), cb=self._receive)
        # Requests that piled up during an outage would together bring more than there is room for.
        if self._nats.is_connected:
            request = orjson.dumps({"batch": count, "expires": _REQUEST_SECONDS * 10**9})
            await self._nats.publish(self._subject, request, self._inbox.subject)

    async def _receive(self, message: Msg) -> None:
        if message.reply:
            self._arrived.append(message)
            self._awaited -= 1
        elif (message.headers or {}).get("Status") == _EXPIRED:
            self._awaited = 0
        else:  # The consumer is gone or has a new leader. Asking again at once could spin.
            self._until = monotonic() + _GRACE_SECONDS
        self._news.set()
