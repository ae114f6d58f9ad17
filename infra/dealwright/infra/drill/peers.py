"""The world outside: a mail server and HTTP endpoints that keep what they get, and misbehave."""

import asyncio
import io
from collections import Counter, deque
from contextlib import suppress
from datetime import UTC, datetime
from http.client import parse_headers
from typing import Any, NamedTuple

import orjson

from dealwright.infra.drill.listening import Listener, send

_HANG_SECONDS = 7
"""Past the time-outs that the drill sets. After it the peer hangs up without a word."""

COMPLETION = {
    "id": "drill",
    "object": "chat.completion",
    "created": 0,
    "model": "drill",
    "choices": [
        {
            "index": 0,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": '{"kind": "buyer"}'},
        }
    ],
    "usage": {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105},
}
"""What an OpenAI-compatible server answers when the research agent asks who wrote."""


class Mail(NamedTuple):
    to: str
    time: datetime
    data: bytes


class Call(NamedTuple):
    id: str
    body: Any


class Peer(Listener):
    def __init__(self) -> None:
        super().__init__()
        self.mishaps: deque[str] = deque()
        """What befalls the next calls. Counted and not timed, so that none hits a quiet moment."""
        self.suffered: Counter[str] = Counter()
        self._spared: set[str] = set()

    def mishap(self, subject: str) -> str | None:
        """One at most for a subject, since the product's later retries are minutes apart."""
        if not self.mishaps or (subject and subject in self._spared):
            return None
        self._spared.add(subject)
        self.suffered[self.mishaps[0]] += 1
        return self.mishaps.popleft()


class MailServer(Peer):
    def __init__(self) -> None:
        super().__init__()
        self.mails: list[Mail] = []
        self.in_session: Counter[str] = Counter()
        """Recipients whose mail could still come: their sender has not hung up."""

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        send(writer, b"220 drill\r\n")
        while line := await reader.readline():
            if not line.upper().startswith(b"RCPT"):
                send(writer, b"250 ok\r\n")
                continue
            to = line.decode().partition("<")[2].partition(">")[0]
            self.in_session[to] += 1
            try:
                if not await self._take(to, reader, writer):
                    return
            finally:
                self.in_session[to] -= 1

    async def _take(
        self, to: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> bool:
        """Whether the session goes on."""
        send(writer, b"250 ok\r\n")
        if (await reader.readline()).upper() != b"DATA\r\n":
            return False
        if (mishap := self.mishap(to)) == "hang":
            await _hang(reader)
            return False
        send(writer, b"354 go on\r\n")
        data = (await reader.readuntil(b"\r\n.\r\n"))[:-3].replace(b"\r\n..", b"\r\n.")
        if mishap == "fail":
            send(writer, b"451 try later\r\n")
            return True
        self.mails.append(Mail(to, datetime.now(UTC), data))
        if mishap == "swallow":
            await _hang(reader)
            return False
        send(writer, b"250 taken\r\n")
        return True


class Endpoint(Peer):
    """One that hangs has taken the call, so the caller cannot know, and must repeat it."""

    def __init__(self, answer: object = None) -> None:
        super().__init__()
        self.calls: list[Call] = []
        self._answer = orjson.dumps(answer)

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while await reader.readline():
            headers = parse_headers(io.BytesIO(await reader.readuntil(b"\r\n\r\n")))
            body = await reader.readexactly(int(headers["Content-Length"]))
            call = Call(headers.get("webhook-id", ""), orjson.loads(body))
            if (mishap := self.mishap(call.id)) != "fail":
                self.calls.append(call)
            if mishap == "hang":
                return await _hang(reader)
            status = b"503 Service Unavailable" if mishap else b"200 OK"
            head = b"HTTP/1.1 %b\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
            send(writer, head % (status, len(self._answer)) + self._answer)
        return None


async def _hang(reader: asyncio.StreamReader) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(reader.read(), _HANG_SECONDS)
