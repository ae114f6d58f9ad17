"""A drill from start to end: set up, push traffic through faults, come to rest, and look."""

import asyncio
import ssl
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.resources import files

import asyncpg
import httpx

from dealwright.infra.drill.aftermath import Aftermath, read_log, read_views
from dealwright.infra.drill.checks import GUARANTEES
from dealwright.infra.drill.client import PATIENCE, Client, GaveUp
from dealwright.infra.drill.faults import Saboteur
from dealwright.infra.drill.installation import Installation
from dealwright.infra.drill.report import Report
from dealwright.infra.drill.reviewer import ScriptedReviewer
from dealwright.infra.drill.schedule import PROCESSES, Fault, schedule
from dealwright.infra.drill.traffic import TENANTS, ScriptedRequest, traffic
from dealwright.infra.drill.world import SUBSCRIBED, World, set_up
from dealwright.runtime.database import Connection

_SECONDS_BETWEEN_FAULTS = 1.5
_BACKLOG = 1200
"""Runs that may be under way. Without a limit, all faults would pass before most runs began."""
_HEADS = "SELECT tenant, position FROM heads"
_OPEN = "SELECT count(*) FROM streams WHERE status IN ('queued', 'working', 'waiting')"
_TO_ANNOUNCE = "SELECT count(*) FROM events WHERE type LIKE ANY ($1)"

Say = Callable[[str], None]


async def conduct(
    installation: Installation, runs: int, faults: int, seed: int, say: Say
) -> Report:
    """Raises `GaveUp` if the product stays out of reach."""
    began, planned = time.monotonic(), schedule(seed, faults)
    say("Starting PostgreSQL, three NATS nodes and the services")
    # All is plain HTTP on loopback, so no certificates are loaded and no proxy is asked.
    http = httpx.AsyncClient(trust_env=False, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    async with set_up(installation) as world, http:
        try:
            async with asyncio.TaskGroup() as tasks:
                drill = _Drill(world, http, traffic(seed, runs), tasks, say)
                aftermath = await drill.go_through(planned)
        except* GaveUp as failures:
            first: BaseException = failures
            while isinstance(first, BaseExceptionGroup):
                first = first.exceptions[0]
            raise first from None
    names = Counter(each.event.NAME for events in aftermath.log.values() for each in events)
    return Report(
        seed=seed,
        seconds=round(time.monotonic() - began, 1),
        runs=Counter(run.outcome or run.status for run in aftermath.runs.values()),
        decisions=Counter(decided.action for decided in aftermath.confirmed),
        events=names.total(),
        mails=len(aftermath.mails),
        quotes=names["quote.committed"],
        unknown_sends=names["delivery.lost"],
        dead_letters=names["agent.failed"],
        breaches={name: list(check(aftermath)) for name, check in GUARANTEES.items()},
        faults=Counter(sorted(map(str, planned))),
        spoiled_calls={name: peer.suffered for name, peer in drill.saboteur.peers.items()},
        restarts=installation.restarts,
    )


class _Drill:
    def __init__(
        self,
        world: World,
        http: httpx.AsyncClient,
        requests: Sequence[ScriptedRequest],
        tasks: asyncio.TaskGroup,
        say: Say,
    ) -> None:
        self._world, self._http, self._tasks, self._say = world, http, tasks, say
        self._requests = {request.address: request for request in requests}
        self._clients = {tenant: Client(world, http, tenant) for tenant in TENANTS}
        self._reviewer = ScriptedReviewer(self._requests, world.smtp, tasks)
        self._accepted: dict[str, str] = {}
        self._submitted = 0
        self.saboteur = Saboteur(world)

    async def go_through(self, faults: Sequence[Fault]) -> Aftermath:
        world, reviewer, clients = self._world, self._reviewer, self._clients
        supervising = self._tasks.create_task(world.installation.supervise())
        await self._ready()
        await asyncio.gather(*map(_set_up_company, clients.values()))
        watching = [
            self._tasks.create_task(client.watch(partial(reviewer.notice, client)))
            for client in clients.values()
        ]

        await self._push(faults)
        self._say("Waiting for every run to come to rest")
        await self._ready()
        database = await asyncpg.connect(world.installation.urls["PostgreSQL"])
        try:
            # If they never do, the checks name the runs that are stuck.
            await self._patiently(partial(self._at_rest, database))
            self._say("Reading the log, and rebuilding the views")
            for task in [*watching, *reviewer.busy.values()]:
                task.cancel()
            log = await read_log(database)
        finally:
            database.terminate()
        views = {tenant: await read_views(client) for tenant, client in clients.items()}
        supervising.cancel()
        return Aftermath(
            requests=self._requests,
            accepted=self._accepted,
            asked=reviewer.asked,
            confirmed=reviewer.confirmed,
            log=log,
            mails=world.smtp.mails,
            erp=world.erp.calls,
            webhook=world.webhook.calls,
            views=views,
        )

    async def _ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        for name in PROCESSES:
            while True:
                with suppress(httpx.TransportError):
                    url = f"{self._world.installation.urls[name]}/readyz"
                    if (await self._http.get(url)).is_success:
                        break
                if time.monotonic() > deadline:
                    raise GaveUp(f"{name} is not ready after {PATIENCE} seconds.")
                await asyncio.sleep(0.25)

    async def _push(self, faults: Sequence[Fault]) -> None:
        """Each fault falls between two requests, at even distances."""
        requests = list(self._requests.values())
        pause = _SECONDS_BETWEEN_FAULTS * len(faults) / len(requests)
        struck = 0
        async with asyncio.TaskGroup() as pushed:
            for request in requests:
                if not await self._patiently(self._has_room):
                    raise GaveUp(f"No run has moved for {PATIENCE} seconds.")
                self._submitted += 1
                pushed.create_task(self._submit(request))
                while struck < self._submitted * (len(faults) + 1) // (len(requests) + 1):
                    fault, struck = faults[struck], struck + 1
                    await self.saboteur.turn(fault).acquire()
                    self._say(f"Request {self._submitted:,}, fault {struck}: {fault}")
                    pushed.create_task(self._strike(fault))
                await asyncio.sleep(pause)

    async def _submit(self, request: ScriptedRequest) -> None:
        answer = await self._clients[request.tenant].ask(
            "POST", request.path, role="submitter", key=request.address, json=request.body
        )
        self._accepted[request.address] = answer["id"]

    async def _strike(self, fault: Fault) -> None:
        await self.saboteur.inflict(fault)
        self.saboteur.turn(fault).release()

    async def _has_room(self) -> bool:
        return self._submitted - sum(each.at_rest for each in self._clients.values()) < _BACKLOG

    async def _at_rest(self, database: Connection) -> bool:
        heads = {row[0]: row[1] for row in await database.fetch(_HEADS)}
        if self._reviewer.busy or await database.fetchval(_OPEN):
            return False
        announced = len({call.id for call in self._world.webhook.calls})
        if announced < await database.fetchval(_TO_ANNOUNCE, [f"{n}.v%" for n in SUBSCRIBED]):
            return False
        still = heads == {row[0]: row[1] for row in await database.fetch(_HEADS)}
        seen = {tenant: client.position for tenant, client in self._clients.items()}
        return still and heads == seen and not self._reviewer.busy

    async def _patiently(self, until: Callable[[], Awaitable[bool]]) -> bool:
        """Waits for as long as the log grows, and says whether `until` came true."""
        last_position, deadline = -1, 0.0
        while not await until():
            position = sum(each.position for each in self._clients.values())
            if position != last_position:
                last_position, deadline = position, time.monotonic() + PATIENCE
            elif time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.25)
        return True


async def _set_up_company(client: Client) -> None:
    company = files(__package__) / "company"
    await client.ask("PUT", "/v1/tenant")
    products = (company / "products.csv").read_bytes()
    await client.ask("POST", "/v1/imports", params={"name": "products.csv"}, content=products)
    await client.ask("PUT", "/v1/policy", json={"text": (company / "policy.yaml").read_text()})
    await client.ask("PUT", "/v1/mode", json={"mode": "auto"})
