"""Does to the world what a fault says, and undoes it."""

import asyncio
import os
import shutil
import signal
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats
from nats.errors import Error as NatsError

from dealwright.infra.drill.installation import NODES
from dealwright.infra.drill.peers import Peer
from dealwright.infra.drill.schedule import Fault
from dealwright.infra.drill.world import World
from dealwright.runtime.broker import WORK

_CUTS_A_SECOND = 3
_ELECTION_SECONDS = 60


class Saboteur:
    def __init__(self, world: World) -> None:
        self._world, self._servers = world, world.installation.servers
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.peers: dict[str, Peer] = {
            "SMTP": world.smtp,
            "the ERP": world.erp,
            "the webhook": world.webhook,
            "the model": world.model,
        }

    def turn(self, fault: Fault) -> asyncio.Lock:
        """Faults overlap, but those of one target come one after the other."""
        return self._turns[fault.target]

    async def inflict(self, fault: Fault) -> None:
        target = fault.target
        match fault.action:
            case "kill":
                await self._kill(target, fault.size)
            case "freeze":
                await self._freeze(target, fault.size)
            case "kill the leader of":
                async with self._away(await self._leader()):
                    await asyncio.sleep(fault.size)
            case "wipe":
                async with self._away(*NODES):
                    for node in NODES:
                        shutil.rmtree(self._servers[node].folder / "jetstream")
            case "restart":
                await asyncio.to_thread(self._servers[target].stop)
                await asyncio.to_thread(self._servers[target].start)
            case "crash":
                async with self._away(target):
                    await asyncio.sleep(fault.size)
            case "cut":
                for _ in range(fault.size * _CUTS_A_SECOND):
                    for relay in self._world.relays[target]:
                        relay.cut()
                    await asyncio.sleep(1 / _CUTS_A_SECOND)
            case mishap:
                self.peers[target].mishaps.extend([mishap] * fault.size)

    async def _kill(self, name: str, seconds: float) -> None:
        held_down = self._world.installation.held_down
        held_down.add(name)
        self._servers[name].kill()
        await asyncio.sleep(seconds)
        held_down.remove(name)

    async def _freeze(self, name: str, seconds: float) -> None:
        server = self._servers[name]
        while not server.running:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        pid = server.pid
        os.kill(pid, signal.SIGSTOP)
        await asyncio.sleep(seconds)
        if server.running and server.pid == pid:
            os.kill(pid, signal.SIGCONT)

    @asynccontextmanager
    async def _away(self, *names: str) -> AsyncIterator[None]:
        for name in names:
            self._servers[name].kill()
        yield
        for name in names:
            await asyncio.to_thread(self._servers[name].start)

    async def _leader(self) -> str:
        """Of the stream that holds the agents' work."""
        url = self._world.installation.urls[NODES[0]]
        async with await nats.connect(url) as client, asyncio.timeout(_ELECTION_SECONDS):
            while True:
                with suppress(NatsError):
                    cluster = (await client.jetstream(timeout=1).stream_info(WORK)).cluster
                    if cluster and cluster.leader:
                        return cluster.leader
                await asyncio.sleep(0.2)
