"""What can be seen from outside once the drill has come to rest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from dealwright.contracts.event import Recorded, parse
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.run import Run, evolve
from dealwright.infra.drill.client import Client, Json
from dealwright.infra.drill.peers import Call, Mail
from dealwright.infra.drill.reviewer import Decided
from dealwright.infra.drill.traffic import ScriptedRequest
from dealwright.runtime.database import Connection

_EVENTS = """
    SELECT type, coalesce(personal, data), tenant, stream, version, time, actor, position
    FROM events ORDER BY tenant, position
"""
_VIEWS = ("board", "inbox", "funnel")


@dataclass(frozen=True)
class Views:
    streamed: Mapping[str, Json]
    live: Mapping[str, Json]
    rebuilt: Mapping[str, Json]
    corrected: int


@dataclass(frozen=True)
class Aftermath:
    requests: Mapping[str, ScriptedRequest]
    """By address."""
    accepted: Mapping[str, str]
    """By address, the run that the gateway answered with."""
    asked: set[Decided]
    confirmed: Sequence[Decided]
    log: Mapping[str, Sequence[Recorded]]
    """By run."""
    mails: Sequence[Mail]
    erp: Sequence[Call]
    webhook: Sequence[Call]
    views: Mapping[str, Views]
    """By tenant."""

    @cached_property
    def runs(self) -> dict[str, Run]:
        return {id: evolve(None, events) for id, events in self.log.items()}


async def read_log(connection: Connection) -> dict[str, list[Recorded]]:
    streams = defaultdict(list)
    for type_, data, *place in await connection.fetch(_EVENTS):
        recorded = Recorded(parse(type_, data), *place)
        streams[recorded.stream].append(recorded)
    return {id: events for id, events in streams.items() if isinstance(events[0].event, RunStarted)}


async def read_views(client: Client) -> Views:
    streamed = dict(client.cards)
    live = {name: await client.view(name) for name in _VIEWS}
    rebuild = await client.ask("POST", "/v1/views/rebuild", timeout=None)
    rebuilt = {name: await client.view(name) for name in _VIEWS}
    return Views(streamed, live, rebuilt, rebuild["corrected"])
