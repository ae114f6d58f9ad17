"""A stack without agents, on which a test appends each run's events itself."""

import json
import secrets
from contextlib import asynccontextmanager

import asyncpg
import pytest
from websockets.asyncio.client import connect

from dealwright.infra import embedded
from dealwright.infra.services import select
from dealwright.runtime.service import Service
from tests.stack import Team, eventually, started


class Script(Team):
    async def append(self, *events, to=None):
        """Each event as the service that may write it. Gives the run."""
        run = to or (self.tenant, secrets.token_hex(6))
        for event in events:
            runs = self.stack.context(event.WRITERS[0]).runs
            run = await runs.append(run, [event], actor="someone")
        return run

    async def sql(self, query, *arguments):
        connection = await asyncpg.connect(self.stack.settings.database_url)
        try:
            return await connection.fetch(query, *arguments)
        finally:
            await connection.close()

    async def view(self, name, **params):
        """The view, once it has caught up with the log."""
        [[head]] = await self.sql("SELECT position FROM heads WHERE tenant = $1", self.tenant)

        async def current():
            view = await self.ok("GET", f"/v1/views/{name}", "viewer", params=params)
            return view["position"] >= head and view

        return await eventually(current)

    async def ids(self, name, **params):
        return [card["id"] for card in (await self.view(name, **params))["cards"]]

    @asynccontextmanager
    async def socket(self, cursor=None, token=None, at=None, **options):
        url = f"ws{(at or self.stack).url.removeprefix('http')}/v1/stream"
        async with connect(url, proxy=None, max_size=None, close_timeout=1, **options) as socket:
            await socket.send(
                json.dumps({"token": token or self.token("viewer"), "cursor": cursor})
            )
            yield socket


@pytest.fixture(scope="package")
async def scripted(settings_for, tmp_path_factory):
    broker = embedded.nats(tmp_path_factory.mktemp("nats"))
    services = [
        *("gateway", "dispatcher", "notifier"),
        Service("compliance", commands=select(["compliance"])[0].commands),
        *map(Service, ("research", "strategist", "delivery")),
    ]
    with broker as nats_url:
        async with started(await settings_for(nats_url=nats_url), services) as stack:
            yield stack


@pytest.fixture
async def team(scripted):
    return Script(scripted, (await scripted.team()).tenant)


@pytest.fixture
async def other_team(scripted):
    return Script(scripted, (await scripted.team()).tenant)


@pytest.fixture
def replica(scripted):
    """`async with replica() as stack` runs one more notifier."""
    return lambda port=0: started(scripted.settings.model_copy(update={"port": port}), ["notifier"])
