"""The event store. Concurrent loads share a round trip, and so do concurrent appends."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import asyncpg

from dealwright.contracts.event import Event, Recorded, parse
from dealwright.runtime.batching import Batcher
from dealwright.runtime.database import Connection, Database
from dealwright.runtime.guards import UNGUARDED, Guards, Refused
from dealwright.runtime.messages import Committed
from dealwright.runtime.signing import Signer
from dealwright.runtime.spans.sql import calling
from dealwright.runtime.telemetry import untraced

Announce = Callable[[Committed], Awaitable[None]]

_APPEND = "SELECT * FROM append($1)"
_READ = """
    SELECT 0, type, coalesce(personal, data), stream, version, time,
           actor, position, cause, traceparent
    FROM events WHERE tenant = $1 AND position > $2 ORDER BY position LIMIT $3
"""
_ONE_ITEMS_FAULT = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.InsufficientPrivilegeError,
)


class RunState(NamedTuple):
    """As much of a run's fold as the dispatcher searches by."""

    thread: str | None = None
    status: str | None = None
    lane: str | None = None
    due: Sequence[str] | None = None
    wake_at: datetime | None = None
    held_by: str | None = None


@dataclass(slots=True)
class Append:
    """Events for the end of one stream, all or none."""

    tenant: str
    stream: str
    version: int
    """The version that the stream must be at, or 0 for a new stream."""
    events: Sequence[Event]
    actor: str
    guards: Guards = UNGUARDED
    time: datetime | None = None
    cause: int | None = None
    traceparent: str | None = None
    step: str | None = None
    """The agent and the round, if these events end that turn. The store takes each only once."""
    wakes: Sequence[str] = ()
    """The agents that these events make due."""
    state: RunState = RunState()  # noqa: RUF009


async def _tell_nobody(event: Committed) -> None:
    """Without a broker, the dispatcher finds the event at its next poll."""


class Log:
    def __init__(self, db: Database, signer: Signer, announce: Announce = _tell_nobody) -> None:
        self._db, self._signer, self._announce = db, signer, announce
        self._loads = Batcher(self._load_all, one_items_fault=_ONE_ITEMS_FAULT)
        # By tenant, since `append` saves one head and reads another whenever that changes.
        self._appends = Batcher(
            self._append_all, one_items_fault=_ONE_ITEMS_FAULT, together=itemgetter(0)
        )

    async def load(self, tenant: str, stream: str, after: int = 0) -> list[Recorded]:
        """A stream's events after a version."""
        with calling("load"):
            rows = await self._loads((tenant, stream, after))
        return [_recorded(tenant, row) for row in rows]

    async def read(self, tenant: str, after: int, limit: int = 1000) -> list[Recorded]:
        """A tenant's events after a position."""
        async with self._db.transaction(tenant) as connection:
            rows = await connection.fetch(_READ, tenant, after, limit)
        return [_recorded(tenant, row) for row in rows]

    async def append(self, append: Append, within: Connection | None = None) -> None:
        """Raises `Refused`."""
        time = append.time or datetime.now(UTC)
        *earlier, last = append.events
        events = [self._event(append, event) for event in earlier]
        events.append(self._event(append, last, append.step, append.wakes))
        row = _item(append, time, events)
        with calling("append") as span:
            [result] = await within.fetch(_APPEND, [row]) if within else [await self._appends(row)]
            if span.is_recording():
                span.set_attributes(_described(append, result["refusal"]))
        refusal, key, holder, epoch, position = result
        if refusal:
            raise Refused(refusal, key, holder)
        committed = Committed(
            epoch=epoch,
            tenant=append.tenant,
            position=position,
            stream=append.stream,
            version=append.version + len(events),
            type=last.TYPE,
            time=time,
            actor=append.actor,
            cause=append.cause,
            traceparent=append.traceparent,
            data=events[-1][1],
            wakes=append.wakes,
        )
        if within:
            self._db.after_commit(within, partial(self._announce, committed))
        else:
            await self._announce(committed)

    async def _load_all(self, wanted: list[tuple[str, str, int]]) -> list[list[asyncpg.Record]]:
        streams: list[list[asyncpg.Record]] = [[] for _ in wanted]
        columns = zip(*wanted, strict=True)
        with untraced():
            rows = await self._db.pool.fetch("SELECT * FROM load($1, $2, $3)", *columns)
        for row in rows:
            streams[row[0]].append(row)
        return streams

    async def _append_all(self, rows: list[tuple[Any, ...]]) -> list[asyncpg.Record]:
        with untraced():
            return await self._db.pool.fetch(_APPEND, rows)

    def _event(
        self, append: Append, event: Event, step: str | None = None, wakes: Sequence[str] = ()
    ) -> tuple[Any, ...]:
        """The SQL type `new_event`."""
        people = {self._signer.person(append.tenant, address) for address in event.people()}
        personal = event.model_dump_json() if event.PERSONAL else None
        return event.TYPE, event.public_json(), personal, step, wakes or None, list(people) or None


def _item(append: Append, time: datetime, events: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    """The SQL type `append_item`."""
    settings, room, *lists = append.guards
    return (
        *(append.tenant, append.stream, append.version, time),
        *(append.actor, append.cause, append.traceparent, events),
        *append.state,
        *(settings, room, *([*each] or None for each in lists)),
    )


def _described(append: Append, refusal: str | None) -> dict[str, str | list[str]]:
    described: dict[str, str | list[str]] = {
        "dealwright.tenant": append.tenant,
        "dealwright.events": [event.TYPE for event in append.events],
        "dealwright.result": refusal or "stored",
    }
    return described | ({"dealwright.run": append.stream} if append.state.status else {})


def _recorded(tenant: str, row: asyncpg.Record) -> Recorded:
    _, type_, data, *place = row
    return Recorded(parse(type_, data), tenant, *place)
