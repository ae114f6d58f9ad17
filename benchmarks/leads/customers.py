"""Posts leads, and is the mail server too: a run ends when its mail arrives.

Arguments: the number of accounts in the CRM, and the servers' HTTP ports.
"""

import asyncio
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import cycle
from random import Random
from urllib.parse import urlsplit

import asyncpg
import uvloop

from benchmarks import company
from benchmarks.contest import Contestant, compete, contestant
from benchmarks.hosts import Host, token
from benchmarks.posting import Poster
from dealwright.infra.embedded.addresses import HOST, free_port

_PATIENCE_SECONDS = 120


def mail_settings() -> dict[str, str]:
    """The product takes this for a real server, so the caps are counted and follow-ups are set."""
    return {
        "DEALWRIGHT_SMTP_URL": f"smtp://{HOST}:{free_port()}?tls=off",
        "DEALWRIGHT_MAIL_FROM": "sales@vendor.example",
    }


def customers(
    environment: Mapping[str, str], hosts: Sequence[Host], accounts: int = 0
) -> AbstractContextManager[Contestant]:
    ports = [str(each.ready().port) for each in hosts]
    return contestant(__name__, {**environment, "TOKEN": token()}, str(accounts), *ports)


class Mailbox:
    def __init__(self) -> None:
        self.awaited: dict[str, asyncio.Future[None]] = {}

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        to = ""
        writer.write(b"220 bench\r\n")
        with suppress(OSError, EOFError):
            while line := await reader.readline():
                if line.startswith(b"RCPT"):
                    to = line.decode().partition("<")[2].partition(">")[0]
                elif line == b"DATA\r\n":
                    writer.write(b"354 go on\r\n")
                    await reader.readuntil(b"\r\n.\r\n")
                    if arrived := self.awaited.pop(to, None):
                        arrived.set_result(None)
                writer.write(b"250 ok\r\n")
        writer.close()


async def main(accounts: int, *ports: int) -> None:
    mailbox, random = Mailbox(), Random()
    smtp_port = urlsplit(os.environ["DEALWRIGHT_SMTP_URL"]).port
    await asyncio.start_server(mailbox.converse, HOST, smtp_port)
    posters = cycle([Poster(port, os.environ["TOKEN"]) for port in ports])
    db = await asyncpg.connect(os.environ["DEALWRIGHT_DATABASE_URL"])

    async def one_run() -> None:
        lead = company.lead(random, accounts)
        arrived = mailbox.awaited[lead["email"]] = asyncio.Future()
        await next(posters).post(lead)
        try:
            await asyncio.wait_for(arrived, _PATIENCE_SECONDS)
        except TimeoutError:
            raise RuntimeError(f"No mail answered {lead}.") from None

    async def views_caught_up() -> None:
        while await db.fetch("SELECT FROM trailing_views() WHERE tenant = 'bench'"):  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    await compete(one_run, views_caught_up)


if __name__ == "__main__":
    uvloop.run(main(*map(int, sys.argv[1:])))
