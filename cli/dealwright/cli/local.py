"""Every service in this process, on embedded servers wherever the operator has named none."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass

from dealwright.cli.client import Api
from dealwright.cli.home import Home, Running
from dealwright.cli.hosting import listen, reaching_the_database, run_until_signalled
from dealwright.cli.servers import EmbeddedServers, servers_of
from dealwright.cli.terminal import hint, working
from dealwright.cli.tokens import sign
from dealwright.infra.migrate import migrate
from dealwright.infra.provision import provision
from dealwright.runtime.embeddings import embed_by
from dealwright.runtime.process import running
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings


@dataclass
class LocalStack:
    home: Home
    settings: Settings
    url: str
    mail_url: str | None

    def api(self, tenant: str | None = None, user: str | None = None, role: str = "admin") -> Api:
        return Api(self.url, sign(self.settings.secret, tenant, user, role))

    def sign_in_link(self, tenant: str | None = None, user: str | None = None) -> str:
        return str(self.api(tenant, user).post("/v1/sign-in/links")["url"])


def run_locally(
    home: Home,
    settings: Settings,
    services: Sequence[Service],
    when_ready: Callable[[LocalStack], None],
    *,
    stay: bool = True,
) -> None:
    """`when_ready` gets a thread of its own, so it can use the API as any client does."""
    configured = settings.model_copy()

    async def serve(servers: EmbeddedServers, listener: socket.socket) -> None:
        host = "127.0.0.1" if settings.host == "0.0.0.0" else settings.host
        mail_url = servers.sink.web_url if servers.sink else None
        stack = LocalStack(home, settings, f"http://{host}:{settings.port}", mail_url)
        async with AsyncExitStack() as exits:
            await _prepare(settings)
            with working("Starting the services"):
                await exits.enter_async_context(running(services, settings, listener))
            await asyncio.to_thread(stack.api().put, "/v1/tenant")
            chosen = _chosen(configured, settings)
            exits.enter_context(home.announce(Running(stack.url, mail_url, chosen)))
            await asyncio.to_thread(when_ready, stack)
            if stay:
                exits.callback(hint, "Finishing what has begun, then stopping.")
                await servers.keep_running()

    with servers_of(home, settings) as servers, listen(settings) as listener:
        settings.port = listener.getsockname()[1]
        servers.start_stores()
        servers.start_sink()
        run_until_signalled(serve(servers, listener))
    if stay:
        hint("Stopped.")


async def _prepare(settings: Settings) -> None:
    with working("Preparing the database"), reaching_the_database():
        await migrate(settings)
    with working("Preparing the streams"):
        await provision(settings)
    with working("Loading the embedding model, which is downloaded the first time"):
        await embed_by(settings.embedding_model, ["hello"])


def _chosen(configured: Settings, settings: Settings) -> dict[str, str]:
    """The operator's own credentials are left out, since these are written to a file."""
    names = ("database_url", "nats_url", "secret", "smtp_url", "smtp_is_sink")
    changed = [name for name in names if getattr(settings, name) != getattr(configured, name)]
    chosen = {name: str(getattr(settings, name)) for name in changed}
    return chosen | {"public_url": settings.base_url}
