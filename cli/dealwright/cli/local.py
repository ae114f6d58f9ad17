"""Every service in this process, on embedded servers wherever the operator has named none."""

import asyncio
import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rich.status import Status

from dealwright.cli.client import Api
from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.cli.hosting import listen, reaching_the_database, run_until_signalled
from dealwright.cli.terminal import err, hint
from dealwright.cli.tokens import sign
from dealwright.infra import embedded
from dealwright.infra.embedded.addresses import kept_secret
from dealwright.infra.embedded.locks import claim
from dealwright.infra.embedded.server import CHILD_LOCK, end_orphan
from dealwright.infra.migrate import migrate
from dealwright.infra.services import select
from dealwright.runtime.logs import logger
from dealwright.runtime.process import running
from dealwright.runtime.settings import Settings

Address = TypeVar("Address")


@dataclass
class LocalStack:
    home: Home
    settings: Settings
    listener: socket.socket
    servers: list[embedded.Server[Any]] = field(default_factory=list)
    sink: embedded.Sink | None = None

    @property
    def url(self) -> str:
        host, port = self.listener.getsockname()
        return f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"

    def api(self, tenant: str | None = None, user: str | None = None, role: str = "admin") -> Api:
        return Api(self.url, sign(self.settings.secret, tenant, user, role))

    def sign_in_link(self, tenant: str | None = None, user: str | None = None) -> str:
        return str(self.api(tenant, user).post("/v1/sign-in/links")["url"])


def run_locally(
    home: Home, settings: Settings, when_ready: Callable[[LocalStack], None], *, stay: bool = True
) -> None:
    """`when_ready` gets a thread of its own, so it can use the API as any client does."""
    with err.status("Starting") as status, _servers(home, settings, status) as stack:
        run_until_signalled(_serve(stack, status, when_ready, stay))


@contextmanager
def _servers(home: Home, settings: Settings, status: Status) -> Iterator[LocalStack]:
    with ExitStack() as exits:
        try:
            exits.enter_context(claim(home.path))
        except OSError as error:
            raise Failure(
                f"Cannot use {home.path}: {error.strerror}. Set DEALWRIGHT_HOME."
            ) from error
        for lock in home.path.glob(f"*/{CHILD_LOCK}"):
            end_orphan(lock.parent)
            if home.is_demo:
                shutil.rmtree(lock.parent)
        stack = LocalStack(home, settings, exits.enter_context(listen(settings)))

        def start(server: embedded.Server[Address]) -> Address:
            status.update(f"Starting {server.name}, which is downloaded the first time")
            stack.servers.append(server)
            return exits.enter_context(server)

        settings.port = stack.listener.getsockname()[1]
        settings.secret = settings.secret or kept_secret(home.secret_file)
        if not settings.database_url:
            settings.database_url = start(embedded.postgres(home.path / "postgres"))
        if not settings.nats_url:
            settings.nats_url = start(embedded.nats(home.path / "nats"))
        if not settings.smtp_url:
            stack.sink = start(embedded.mailpit(home.path / "mailpit"))
            settings.smtp_url, settings.smtp_is_sink = stack.sink.smtp_url, True
        yield stack


async def _serve(
    stack: LocalStack, status: Status, when_ready: Callable[[LocalStack], None], stay: bool
) -> None:
    status.update("Starting the services")
    with reaching_the_database():
        await migrate(stack.settings)
    async with running(select(), stack.settings, stack.listener):
        await asyncio.to_thread(stack.api().put, "/v1/tenant")
        status.stop()
        with stack.home.announce(stack.url, stack.sink.web_url if stack.sink else None):
            await asyncio.to_thread(when_ready, stack)
            if stay:
                await _keep_running(stack.servers)


async def _keep_running(servers: list[embedded.Server[Any]]) -> None:
    try:
        while True:
            await asyncio.sleep(1)
            for server in servers:
                if not server.running:
                    logger.warning("%s ended, and is started again", server.name)
                    await asyncio.to_thread(server.start)
    finally:
        hint("Finishing what has begun, then stopping.")
