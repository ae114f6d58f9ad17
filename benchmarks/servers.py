"""The servers that every contestant in a run of the benchmarks shares."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from dealwright.infra import embedded
from dealwright.infra.migrate import migrate
from dealwright.runtime.settings import Settings

SECRET = secrets.token_hex(32)


@dataclass
class Servers:
    folder: Path
    postgres_url: str
    exits: ExitStack

    def database(self) -> str:
        """The URL of a new, empty database."""
        name = f"bench_{secrets.token_hex(4)}"
        sql(self.postgres_url, f"CREATE DATABASE {name}")
        return urlsplit(self.postgres_url)._replace(path=f"/{name}").geturl()

    def installation(self) -> dict[str, str]:
        """The environment of a new Dealwright, with a migrated database and a broker of its own."""
        url = self.database()
        asyncio.run(migrate(Settings(database_url=url, secret=SECRET)))
        return {
            "DEALWRIGHT_DATABASE_URL": url,
            "DEALWRIGHT_NATS_URL": self.exits.enter_context(
                embedded.nats(self.folder / secrets.token_hex(4))
            ),
            "DEALWRIGHT_SECRET": SECRET,
            "DEALWRIGHT_PORT": "0",
        }


def sql(url: str, statement: str) -> Any:
    """Gives the first value of the statement's answer."""

    async def fetch() -> Any:
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def until(url: str, condition: str) -> None:
    deadline = time.monotonic() + 900
    while not sql(url, condition):
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.2)


@contextmanager
def servers() -> Iterator[Servers]:
    """PostgreSQL as `dealwright up` runs it, with durable commits."""
    with TemporaryDirectory(prefix="dealwright-bench-") as name, ExitStack() as exits:
        folder = Path(name)
        yield Servers(folder, exits.enter_context(embedded.postgres(folder / "postgres")), exits)
