"""The drill's own loopback servers, whose connections it can cut."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Self

from dealwright.infra.embedded.addresses import HOST, free_port

_CHUNK = 2**20


class Listener(ABC):
    def __init__(self) -> None:
        self._connections: set[asyncio.StreamWriter] = set()

    async def __aenter__(self) -> Self:
        self.port = free_port()
        self._server = await asyncio.start_server(self._connected, HOST, self.port, limit=_CHUNK)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        self.cut()

    def cut(self) -> None:
        for connection in self._connections:
            connection.transport.abort()

    @abstractmethod
    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """The connection is closed afterwards."""

    async def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._connections.add(writer)
        try:
            # Python 3.11 logs a traceback for a handler that ends as cancelled.
            with suppress(OSError, EOFError, asyncio.CancelledError):
                await self.converse(reader, writer)
        finally:
            self._connections.discard(writer)
            writer.close()


def send(writer: asyncio.StreamWriter, data: bytes) -> None:
    if writer.is_closing():  # uvloop would raise a RuntimeError.
        raise ConnectionResetError
    writer.write(data)


class Relay(Listener):
    """Stands before a server as a load balancer does. A cut loses what is on its way."""

    def __init__(self, to: int) -> None:
        super().__init__()
        self._to = to

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, server = await asyncio.open_connection(HOST, self._to, limit=_CHUNK)
        await asyncio.gather(_pour(reader, server), _pour(answers, writer))


async def _pour(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        with suppress(OSError):
            while data := await reader.read(_CHUNK):
                send(writer, data)
                await writer.drain()
    finally:
        writer.close()
