"""The serving process's CPU for each delivery, what was lost, and the delay from post to socket."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from random import Random
from statistics import quantiles

import uvloop

from benchmarks import company
from benchmarks.contest import Effort, alternate
from benchmarks.fanout.sockets import Socket, crowd, stamp
from benchmarks.hosts import Host, cpu_seconds, host, serve, token
from benchmarks.posting import Poster
from benchmarks.servers import servers, until
from benchmarks.table import Row

_RATE = 100
_SAMPLED_EVERY = 100
_PATIENCE_SECONDS = 120


@dataclass
class Side:
    server: Host
    poster: Poster
    sockets: list[Socket]
    events: int
    """In one turn."""
    lost: int = 0
    delays: list[float] = field(default_factory=list)

    async def turn(self) -> float:
        """Microseconds of CPU for each delivery."""
        sampled, random = self.sockets[::_SAMPLED_EVERY], Random()
        for socket in self.sockets:
            socket.cards = 0
        for socket in sampled:
            socket.delays = {}
        spent, began = cpu_seconds(self.server.process), time.monotonic()
        async with asyncio.TaskGroup() as posts:
            for number in range(self.events):
                await asyncio.sleep(began + number / _RATE - time.monotonic())
                posts.create_task(self.poster.post(company.lead(random) | {"name": stamp()}))
        while self._missing() and time.monotonic() < began + _PATIENCE_SECONDS:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        spent = cpu_seconds(self.server.process) - spent
        # A card that came twice could hide one that never came, so the sample checks which came.
        self.lost += self._missing() or sum(self.events - len(each.delays) for each in sampled)
        self.delays += [delay for each in sampled for delay in each.delays.values()]
        return 1e6 * spent / (self.events * len(self.sockets))

    def _missing(self) -> int:
        return sum(max(self.events - socket.cards, 0) for socket in self.sockets)

    def __str__(self) -> str:
        return f"{self.lost} lost, p99 {quantiles(self.delays, n=100)[-1]:,.0f} ms"


def measure(effort: Effort) -> Iterator[Row]:
    size = effort.size(5000, quick=200)
    with servers() as shared, ExitStack() as exits:
        # No agent runs and nothing is queued, so a lead is one event and one card.
        environment = shared.installation() | {"DEALWRIGHT_LIVE_ALLOWANCE": "1000000"}
        gateway = exits.enter_context(serve(environment, "gateway", "dispatcher", "compliance"))
        notifier = exits.enter_context(serve(environment, "notifier"))
        gateway.ready().api().put("/v1/tenant")
        gateway.api().post("/v1/leads", company.lead(Random()))
        notifier.ready()
        until(environment["DEALWRIGHT_DATABASE_URL"], "SELECT count(*) FROM cards")
        board = notifier.api().get("/v1/views/board")
        card = {"CARD": json.dumps(board["cards"][0])}
        peer = exits.enter_context(host("benchmarks.fanout.with_socketio", card)).ready()

        run = exits.enter_context(asyncio.Runner(loop_factory=uvloop.new_event_loop)).run
        ours = partial(Socket, f"/v1/stream?cursor={board['cursor']}", token())
        theirs = partial(Socket, "/socket.io/?EIO=4&transport=websocket", "", greeting=b"40")
        our_crowd, its_crowd = (
            run(crowd(notifier.port, size, ours)),
            run(crowd(peer.port, size, theirs)),
        )
        sides = {
            "ours": Side(notifier, Poster(gateway.port, token()), our_crowd, 2 * _RATE),
            # It falls far behind at this rate, so a short turn is what the time allows.
            "an emit for each event": Side(peer, Poster(peer.port, "", "/each"), its_crowd, 30),
            "batched like ours": Side(
                peer, Poster(peer.port, "", "/batched"), its_crowd, 2 * _RATE
            ),
        }
        turns = {name: lambda side=side: run(side.turn()) for name, side in sides.items()}
        cpu = alternate(turns, effort.rounds)
        for side in sides.values():
            side.poster.close()
        for socket in our_crowd + its_crowd:
            socket.transport.abort()

    said = {name: f"{cpu[name]:.2f}; {side}" for name, side in sides.items()}
    work = f"{size:,} websockets, {_RATE} events/s: server CPU for a delivery, µs"
    for name, aim in (
        ("batched like ours", (2, "fanout_vs_socketio")),
        ("an emit for each event", ()),
    ):
        ratio = 0 if sides["ours"].lost else cpu[name] / cpu["ours"]
        yield Row(work, said["ours"], f"Socket.IO, {name}: {said[name]}", ratio, *aim)
