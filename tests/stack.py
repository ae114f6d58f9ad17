"""The product on real servers, in the tests' own process.

`team` is a new tenant on a stack that all tests share. `new_settings` and `start` give a test a
stack of its own, with other settings or other services.
"""

import asyncio
import secrets
import socket
import time
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import asyncpg
import httpx
import pytest

from dealwright.contracts.access import Principal
from dealwright.infra import embedded
from dealwright.infra.migrate import migrate
from dealwright.infra.services import SERVICES, select
from dealwright.runtime.process import Process, running
from dealwright.runtime.settings import Settings
from dealwright.runtime.signing import Signer

SECRET = "a secret that is only for the tests"


async def eventually(look, timeout=60):
    """What the async function `look` gives, as soon as that is true."""
    deadline = time.monotonic() + timeout
    while not (found := await look()):
        assert time.monotonic() < deadline, f"still {found!r} after {timeout} s"
        await asyncio.sleep(0.03)
    return found


@dataclass
class Stack:
    settings: Settings
    process: Process
    http: httpx.AsyncClient

    @property
    def url(self):
        return self.process.url

    def context(self, service):
        return self.process.contexts[service]

    async def team(self, name=None):
        team = Team(self, name or f"t{secrets.token_hex(4)}")
        await team.ok("PUT", "/v1/tenant")
        return team


@dataclass
class Team:
    """One tenant, through the public API. Each role has a user named after it."""

    stack: Stack
    tenant: str

    def token(self, role="admin", user=None, **more):
        who = Principal(tenant=self.tenant, user=user or role, role=role, **more)
        return Signer(SECRET).token(who)

    async def call(self, method, path, role="admin", token=None, headers=None, **options):
        headers = {"Authorization": f"Bearer {token or self.token(role)}"} | (headers or {})
        return await self.stack.http.request(method, path, headers=headers, **options)

    async def ok(self, method, path, role="admin", **options):
        response = await self.call(method, path, role, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def mode(self, mode):
        await self.ok("PUT", "/v1/mode", json={"mode": mode})

    async def policy(self, text):
        replaces = (await self.ok("GET", "/v1/tenant"))["policy_version"]
        await self.ok("PUT", "/v1/policy", json={"text": text, "replaces": replaces})

    async def lead(self, **fields):
        lead = {"email": address(), "name": "Ada Byrne", "message": "Could we see a demo?"}
        return (await self.ok("POST", "/v1/leads", "submitter", json=lead | fields))["id"]

    async def quote(self, **fields):
        quote = {"email": address()} | fields
        return (await self.ok("POST", "/v1/quotes", "submitter", json=quote))["id"]

    async def erase(self, email):
        erasure = await self.ok("POST", "/v1/erasures", json={"email": email})
        assert erasure["finished"]
        return erasure

    async def run(self, id):
        return await self.ok("GET", f"/v1/runs/{id}")

    async def events(self, id):
        """The run's events, each with its short `name`, such as `lead.received`."""
        events = await self.ok("GET", f"/v1/runs/{id}/events")
        return [
            e | {"name": e["type"].removeprefix("dealwright.").rpartition(".")[0]} for e in events
        ]

    async def until(self, id, *statuses, timeout=60):
        """The run, once it has one of the statuses or, with none given, has come to rest."""
        deadline = time.monotonic() + timeout
        while (run := await self.run(id))["status"] not in (
            statuses or ("needs_review", "failed", "done")
        ):
            stuck = {name: run[name] for name in ("status", "outcome", "due", "review", "failures")}
            assert time.monotonic() < deadline, stuck
            await asyncio.sleep(0.03)
        return run

    async def review(self, id, action, role="manager", **fields):
        """Decide on the run's current proposal. Gives the response."""
        proposal = (await self.run(id))["proposal"] or {}
        decision = {"action": action, "hash": proposal.get("hash")} | fields
        return await self.call("POST", f"/v1/runs/{id}/review", role, json=decision)


def address():
    return f"ada@{secrets.token_hex(5)}.example"


@asynccontextmanager
async def started(settings, services=SERVICES):
    """Runs services, given by name or as objects."""
    chosen = [select([each])[0] if isinstance(each, str) else each for each in services]
    listener = socket.create_server(("127.0.0.1", settings.port))
    settings = settings.model_copy(update={"port": listener.getsockname()[1]})
    async with (
        running(chosen, settings, listener) as process,
        httpx.AsyncClient(base_url=process.url, timeout=60, trust_env=False) as http,
    ):
        yield Stack(settings, process, http)


async def _create_database(postgres_url, template):
    name = f"d{secrets.token_hex(4)}"
    connection = await asyncpg.connect(postgres_url)
    await connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
    await connection.close()
    return urlsplit(postgres_url)._replace(path=f"/{name}").geturl()


@pytest.fixture(scope="session")
async def settings_for(postgres_url, mailpit):
    """Makes settings with a migrated database of their own."""
    template = await _create_database(postgres_url, "template1")
    await migrate(Settings(database_url=template, secret=SECRET))

    async def make(**changes):
        values = {
            "database_url": await _create_database(postgres_url, urlsplit(template).path[1:]),
            "secret": SECRET,
            "port": 0,
            "smtp_url": mailpit.smtp_url,
            "mail_from": "sales@vendor.example",
            "drain_seconds": 2,
        }
        return Settings(**values | changes)

    return make


@pytest.fixture(scope="session")
async def stack(settings_for, nats_url):
    async with started(await settings_for(nats_url=nats_url)) as stack:
        yield stack


@pytest.fixture
async def team(stack):
    return await stack.team()


@pytest.fixture
def new_settings(settings_for, tmp_path_factory):
    """Makes settings with a database and a broker of their own."""
    with ExitStack() as brokers:

        async def make(**changes):
            if "nats_url" not in changes:
                broker = embedded.nats(tmp_path_factory.mktemp("nats"))
                changes["nats_url"] = await asyncio.to_thread(brokers.enter_context, broker)
            return await settings_for(**changes)

        yield make


@pytest.fixture
async def start(new_settings):
    """`await start(services, **settings)` gives a stack that ends with the test."""
    async with AsyncExitStack() as stacks:

        async def make(services=SERVICES, **changes):
            return await stacks.enter_async_context(
                started(await new_settings(**changes), services)
            )

        yield make


@pytest.fixture
async def mail_to(mailpit):
    """`await mail_to(address)` gives the messages in Mailpit for it, newest first."""
    async with httpx.AsyncClient(base_url=mailpit.web_url, trust_env=False) as client:

        async def messages(to):
            found = await client.get(
                "/api/v1/search", params={"query": f'to:"{to}"', "limit": 1000}
            )
            ids = [message["ID"] for message in found.json()["messages"]]
            return [(await client.get(f"/api/v1/message/{id}")).json() for id in ids]

        yield messages
