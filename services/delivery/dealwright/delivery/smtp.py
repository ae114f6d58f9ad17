"""SMTP in two halves, so that the log can be asked between the recipient and the data."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from aiosmtplib import SMTP, SMTPDataError, SMTPException, SMTPRecipientRefused, SMTPStatus
from opentelemetry.trace import SpanKind

from dealwright.runtime.agent import Permanent
from dealwright.runtime.context import Context
from dealwright.runtime.settings import Settings
from dealwright.runtime.telemetry import NO_SPAN, in_a_trace, span

_QUEUE_SECONDS = 120
# RFC 5321, 4.5.3.2.6: by then the server has the mail, and is often still checking it.
_PATIENCE_AFTER_DATA = 5


class TooLate(Exception):
    """The right to send ran out, and the server has none of the mail."""


class Unanswered(Exception):
    """The mail was written, and the server may or may not have taken it."""


NOT_SENT = (SMTPException, OSError, TooLate)
"""The failures after which the mail certainly has not left."""


@dataclass
class Transaction:
    """A mail whose recipient the server has accepted. Leaving without `send` abandons it."""

    client: SMTP
    timeout: float
    sent: bool = False

    async def send(self, message: bytes, in_time: Callable[[], bool] = lambda: True) -> None:
        """Raises `Unanswered`, or one of `NOT_SENT`."""
        client = self.client
        data = message.replace(b"\r\n.", b"\r\n..") + b".\r\n"  # RFC 5321, 4.5.2.
        if not in_time():
            raise TooLate
        answer = await client.execute_command(b"DATA")
        if answer.code != SMTPStatus.start_input or client.protocol is None:
            raise SMTPDataError(answer.code, answer.message)
        # `SMTP.data` would not ask again, and a process can be frozen while it waits for the 354.
        if not in_time():
            client.close()  # The server would take a QUIT for the mail's first line.
            raise TooLate
        client.protocol.write(data)
        try:
            answer = await client.protocol.read_response(self.timeout * _PATIENCE_AFTER_DATA)
        except (SMTPException, OSError) as error:
            raise Unanswered from error
        if 400 <= answer.code < 600:
            raise SMTPDataError(answer.code, answer.message)
        if answer.code != SMTPStatus.completed:
            raise Unanswered
        self.sent = True


class SmtpPool:
    """A bounded pool of reused connections to one server."""

    def __init__(self, url: str, settings: Settings) -> None:
        self._url, self._settings = urlsplit(url), settings
        self._slots = asyncio.Semaphore(settings.smtp_connections)
        self._idle: list[SMTP] = []

    @asynccontextmanager
    async def offer(self, sender: str, to: str, bcc: str = "") -> AsyncIterator[Transaction]:
        attributes = {"network.protocol.name": "smtp", "server.address": self._url.hostname or ""}
        with span("smtp", attributes, kind=SpanKind.CLIENT) if in_a_trace() else NO_SPAN:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._slots.acquire()
            transaction = None
            try:
                client = await self._begin(sender, to)
                transaction = Transaction(client, self._settings.smtp_timeout)
                await client.rcpt(to, encoding="utf-8")
                if bcc:
                    with suppress(SMTPRecipientRefused):  # The mail goes without the CRM's copy.
                        await client.rcpt(bcc)
                yield transaction
            finally:
                self._slots.release()
                if transaction and transaction.sent:
                    self._idle.append(transaction.client)
                elif transaction:
                    _hang_up(transaction.client)

    async def check(self, sender: str) -> None:
        """Log in and name the sender, and go no further."""
        _hang_up(await self._begin(sender, to=sender))

    def close(self) -> None:
        while self._idle:
            _hang_up(self._idle.pop())

    async def _begin(self, sender: str, to: str) -> SMTP:
        reused = bool(self._idle)
        client = self._idle.pop() if reused else self._client()
        try:
            if not reused:
                await client.connect()
            await client.mail(sender, options=await _options_for(to, client))
        except BaseException as error:
            _hang_up(client)
            if not (reused and isinstance(error, SMTPException)):
                raise
            # Servers hang up on idle connections, and the others have been idle for longer.
            self.close()
            return await self._begin(sender, to)
        return client

    def _client(self) -> SMTP:
        url = self._url
        implicit = url.scheme == "smtps"
        local = is_loopback(url.hostname or "")
        start_tls: bool | None = True
        if implicit or url.query == "tls=off" or (local and not url.username):
            start_tls = False
        elif local:
            start_tls = None  # Only where the server offers it.
        return SMTP(
            hostname=url.hostname,
            port=url.port or (465 if implicit else 587),
            username=unquote(url.username) if url.username else None,
            password=unquote(url.password or ""),
            use_tls=implicit,
            start_tls=start_tls,
            tls_context=None if start_tls is False and not implicit else self._tls,
            timeout=self._settings.smtp_timeout,
        )

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self._settings.smtp_ca_file)


async def _options_for(to: str, client: SMTP) -> list[str]:
    """RFC 6531: an address outside ASCII may only go to a server that offers SMTPUTF8."""
    if to.isascii():
        return []
    if client.is_ehlo_or_helo_needed:
        await client.ehlo()
    if not client.supports_extension("smtputf8"):
        raise SMTPRecipientRefused(553, "5.6.7 The mail server takes only ASCII addresses.", to)
    return ["SMTPUTF8"]


def _hang_up(client: SMTP) -> None:
    """RFC 5321, 4.1.1.10 demands a QUIT. Nothing depends on its answer."""
    if client.protocol and client.is_connected:
        client.protocol.write(b"QUIT\r\n")
    client.close()


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def mail_server(context: Context, tenant: str) -> SmtpPool:
    if not (url := context.settings.destinations(tenant).smtp_url):
        raise Permanent("No mail server is set. Set DEALWRIGHT_SMTP_URL, then redrive.")
    return (await context.resource(_mail_servers))[url]


@asynccontextmanager
async def _mail_servers(context: Context) -> AsyncIterator[dict[str, SmtpPool]]:
    settings = context.settings
    urls = {each.smtp_url for each in (settings, *settings.outbound.values())}
    servers = {url: SmtpPool(url, settings) for url in urls}
    try:
        yield servers
    finally:
        for server in servers.values():
            server.close()
