"""Websocket clients that only count cards, so that thousands fit beside the server."""

import asyncio
import re
import time
from collections.abc import Callable

from websockets.frames import Frame, Opcode

from dealwright.infra.embedded.addresses import HOST

_IN_EVERY_CARD = b'"thread"'
_STAMP = re.compile(rb'"name":"sent (\d+)"')
_AT_ONCE = 250


def stamp() -> str:
    """A lead's name, which tells a client when it was sent."""
    return f"sent {time.monotonic_ns()}"


class Socket(asyncio.Protocol):
    def __init__(self, path: str, token: str, greeting: bytes = b"") -> None:
        """A `greeting` answers the server's first message, and is then answered itself."""
        self.cards, self.joined = 0, asyncio.Event()
        self.delays: dict[bytes, float] | None = None
        """Milliseconds by stamp, on the sockets that are sampled."""
        self._greeting, self._unread, self._upgraded = greeting, b"", False
        self._request = (
            f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
            f"Authorization: Bearer {token}\r\n\r\n"
        )

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        transport.write(self._request.encode())

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded and b"\r\n\r\n" in data:
            self._upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while self._upgraded and at + 2 <= len(data):
            start = at + {126: 4, 127: 10}.get(data[at + 1], 2)
            end = start + (int.from_bytes(data[at + 2 : start]) or data[at + 1])
            if end > len(data):
                break
            self._frame(data[at] & 0x0F, data[start:end])
            at = end
        self._unread = data[at:]

    def _frame(self, opcode: int, payload: bytes) -> None:
        if opcode == Opcode.PING:
            self.transport.write(Frame(Opcode.PONG, payload).serialize(mask=True))
        elif self._greeting:
            self.transport.write(Frame(Opcode.TEXT, self._greeting).serialize(mask=True))
            self._greeting = b""
        elif opcode == Opcode.TEXT:
            self.joined.set()
            self.cards += payload.count(_IN_EVERY_CARD)
            if self.delays is not None:
                now = time.monotonic_ns()
                self.delays |= {sent: (now - int(sent)) / 1e6 for sent in _STAMP.findall(payload)}


async def crowd(port: int, size: int, socket: Callable[[], Socket]) -> list[Socket]:
    connect, sockets = asyncio.get_running_loop().create_connection, list[Socket]()
    while missing := min(size - len(sockets), _AT_ONCE):
        new = await asyncio.gather(*(connect(socket, HOST, port) for _ in range(missing)))
        sockets += [each for _, each in new]
        async with asyncio.timeout(60):
            await asyncio.gather(*(each.joined.wait() for _, each in new))
    return sockets
