"""An HTTP client that only posts JSON. A general one would cost more CPU than the server."""

import asyncio
import re
import time

import orjson

from dealwright.infra.embedded.addresses import HOST

_KEPT_SECONDS = 2  # Well short of the server's own limit, so that no request races its closing.


class Poster:
    def __init__(self, port: int, token: str, path: str = "/v1/leads") -> None:
        self._port = port
        self._head = (
            f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
            "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n"
        ).encode()
        self._idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def post(self, document: object) -> None:
        body = orjson.dumps(document)
        reader, writer = await self._connection()
        writer.write(self._head % len(body) + body)
        head = await reader.readuntil(b"\r\n\r\n")
        [length] = re.findall(rb"content-length: (\d+)", head)
        answer = await reader.readexactly(int(length))
        if not head.startswith(b"HTTP/1.1 202"):
            raise RuntimeError(f"The server answered {head[9:12].decode()}: {answer.decode()}")
        self._idle.append((time.monotonic(), reader, writer))

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[2].close()

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if self._idle and time.monotonic() - self._idle[-1][0] < _KEPT_SECONDS:
            return self._idle.pop()[1:]
        self.close()
        return await asyncio.open_connection(HOST, self._port)
