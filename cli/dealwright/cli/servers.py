"""The embedded servers of a home, which stand in for those that the operator has not named."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.cli.terminal import working
from dealwright.infra import embedded
from dealwright.infra.embedded.addresses import kept_secret
from dealwright.infra.embedded.locks import claim
from dealwright.infra.embedded.server import end_orphan, server_folders
from dealwright.runtime.logs import logger
from dealwright.runtime.settings import Settings

Address = TypeVar("Address")


@dataclass
class EmbeddedServers:
    """Each that is started puts its address in `settings`."""

    home: Home
    settings: Settings
    exits: ExitStack
    started: list[embedded.Server[Any]] = field(default_factory=list)
    sink: embedded.Sink | None = None

    def start_stores(self) -> None:
        settings, folder = self.settings, self.home.path
        settings.secret = settings.secret or kept_secret(self.home.secret_file)
        if not settings.database_url:
            settings.database_url = self._start(embedded.postgres(folder / "postgres"))
        if not settings.nats_url:
            settings.nats_url = self._start(embedded.nats(folder / "nats"))

    def start_sink(self) -> None:
        if not self.settings.smtp_url:
            self.sink = self._start(embedded.mailpit(self.home.path / "mailpit"))
            self.settings.smtp_url, self.settings.smtp_is_sink = self.sink.smtp_url, True

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(1)
            for server in self.started:
                if not server.running:
                    logger.warning("%s ended, and is started again", server.name)
                    await asyncio.to_thread(server.start)

    def _start(self, server: embedded.Server[Address]) -> Address:
        self.started.append(server)
        with working(f"Starting {server.name}, which is downloaded the first time"):
            return self.exits.enter_context(server)


@contextmanager
def servers_of(home: Home, settings: Settings) -> Iterator[EmbeddedServers]:
    """Takes the home for this process. The servers that are started stop with the block."""
    with ExitStack() as exits:
        try:
            exits.enter_context(claim(home.path))
        except OSError as error:
            raise Failure(
                f"Cannot use {home.path}: {error.strerror}. Set DEALWRIGHT_HOME."
            ) from error
        for folder in server_folders(home.path):
            end_orphan(folder)
            if home.is_demo:
                shutil.rmtree(folder)
        yield EmbeddedServers(home, settings, exits)


@contextmanager
def kept_servers(home: Home, settings: Settings) -> Iterator[Settings]:
    """For work on stored data: it never makes a new database, or a new secret."""
    all_named = settings.database_url and settings.nats_url
    if not (all_named or (home.path / ("nats" if settings.database_url else "postgres")).exists()):
        raise Failure(
            f"`dealwright up` has kept nothing in {home.path}. Set DEALWRIGHT_HOME, "
            "or DEALWRIGHT_DATABASE_URL and DEALWRIGHT_NATS_URL."
        )
    settings.secret = settings.secret or home.secret()
    with ExitStack() as exits:
        if not all_named:
            exits.enter_context(servers_of(home, settings)).start_stores()
        yield settings
