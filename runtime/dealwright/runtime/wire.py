"""A websocket that takes ready-made frames, so that one frame can go to thousands of sockets.

Through ASGI, each socket would encode and frame the message again, in a task of its own.
"""

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

_EXTENSION = "dealwright.wire"
_SECONDS_TO_CLOSE = 30
_MAX_REASON = 123


def frame(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class Wire(WebSocketsSansIOProtocol):
    """Uvicorn's own protocol, which still does the handshake, the pings and the reading."""

    @staticmethod
    def of(socket: WebSocket) -> "Wire":
        wire: Wire = socket.scope["extensions"][_EXTENSION]
        return wire

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]
        await super().run_asgi()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing waits until all is written, which is never if the client has stopped reading.
        self.transport.abort()

    @property
    def open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())

    def push(self, frames: bytes) -> int:
        """Never waits. Gives the number of bytes that the client has yet to make room for."""
        if not self.open:
            return 0
        self.transport.write(frames)
        return self.transport.get_write_buffer_size()

    def end(self, code: int, reason: str) -> None:
        """Unlike ASGI's close, this does not wait for a client that has stopped reading."""
        if not self.open:
            return
        self.conn.send_close(code, reason.encode()[:_MAX_REASON].decode(errors="ignore"))
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.stop_keepalive()
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.close_timer = self.loop.call_later(_SECONDS_TO_CLOSE, self.transport.abort)
