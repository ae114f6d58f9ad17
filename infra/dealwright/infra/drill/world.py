"""An installation among its peers, with a relay on each way that a fault can cut."""

import asyncio
import secrets
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from dealwright.infra.drill.installation import NODES, Installation
from dealwright.infra.drill.listening import Relay
from dealwright.infra.drill.peers import COMPLETION, Endpoint, MailServer
from dealwright.infra.embedded.addresses import HOST
from dealwright.infra.migrate import migrate
from dealwright.runtime.settings import Settings

SUBSCRIBED = ("quote.committed", "proposal.rejected", "delivery.lost")

# Short, so that a freeze of a few seconds outlasts them.
_DEADLINES = {"ack_wait": 4, "delivery_lease": 5, "smtp_timeout": 4, "model_seconds": 4}


@dataclass(frozen=True)
class World:
    installation: Installation
    smtp: MailServer
    erp: Endpoint
    webhook: Endpoint
    model: Endpoint
    relays: dict[str, list[Relay]]
    gateway: str
    notifier: str


@asynccontextmanager
async def set_up(installation: Installation) -> AsyncIterator[World]:
    await asyncio.to_thread(installation.start_servers)
    urls, secret = installation.urls, installation.secret
    await migrate(Settings.model_construct(database_url=urls["PostgreSQL"], secret=secret))
    async with AsyncExitStack() as exits:
        relays: dict[str, list[Relay]] = {}

        async def relayed(name: str, way: str) -> str:
            port = urlsplit(urls[name]).port or 0
            relay = await exits.enter_async_context(Relay(port))
            relays.setdefault(way, []).append(relay)
            return urls[name].replace(f"{HOST}:{port}", f"{HOST}:{relay.port}")

        smtp = await exits.enter_async_context(MailServer())
        erp, webhook, model = [
            await exits.enter_async_context(Endpoint(answer)) for answer in ({}, {}, COMPLETION)
        ]
        settings = {
            "secret": secret,
            "database_url": await relayed("PostgreSQL", "PostgreSQL"),
            "nats_url": ",".join([await relayed(node, "the broker") for node in NODES]),
            "stream_replicas": len(NODES),
            "smtp_url": f"smtp://{HOST}:{smtp.port}",
            "mail_from": "sales@drill.example",
            "erp_webhook": _signed(erp),
            "webhooks": {"drill": _signed(webhook) | {"events": SUBSCRIBED}},
            "models": {"research": {"model": "openai:drill", "base_url": _url(model)}},
        }
        await asyncio.to_thread(installation.start_services, settings | _DEADLINES)
        api = [await relayed(name, "the API") for name in ("gateway", "notifier")]
        yield World(installation, smtp, erp, webhook, model, relays, *api)


def _url(endpoint: Endpoint) -> str:
    return f"http://{HOST}:{endpoint.port}/v1"


def _signed(endpoint: Endpoint) -> dict[str, object]:
    return {"url": _url(endpoint), "secret": b64encode(secrets.token_bytes()).decode()}
