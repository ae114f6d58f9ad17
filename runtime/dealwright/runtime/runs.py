"""Runs, folded from the log and appended to it."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from dealwright.contracts.event import Event, Recorded, parse
from dealwright.contracts.problems import NotFound
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.run import Run, evolve
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.timers import next_timer
from dealwright.runtime.database import Connection
from dealwright.runtime.guards import UNGUARDED, Guards, Refused
from dealwright.runtime.log import Append, Log, RunState
from dealwright.runtime.spans.runs import in_its_trace
from dealwright.runtime.tenants import Tenants

Recent = OrderedDict[tuple[str, str], Run]
"""Runs that a process has just appended to, so that its next agent need not load them."""
_RECENT = 1024


class Runs:
    def __init__(self, log: Log, tenants: Tenants, recent: Recent) -> None:
        self._log, self._tenants, self._recent = log, tenants, recent

    async def events(self, tenant: str, id: str) -> list[Recorded]:
        events = await self._log.load(tenant, id) if id.isalnum() else []
        if not events or not isinstance(events[0].event, RunStarted):
            raise NotFound(f"The tenant {tenant!r} has no run {id[:40]!r}.")
        return events

    async def load(self, tenant: str, id: str) -> Run:
        return evolve(None, await self.events(tenant, id))

    async def at_least(self, tenant: str, id: str, version: int) -> Run:
        """Perhaps not the latest version, which an append to it would find out."""
        run = self._recent.get((tenant, id))
        return run if run and run.version >= version else await self.load(tenant, id)

    async def append(
        self,
        to: Run | tuple[str, str],
        events: Sequence[Event],
        *,
        actor: str,
        guards: Guards = UNGUARDED,
        cause: int | None = None,
        step: str | None = None,
        within: Connection | None = None,
    ) -> Run:
        """Append to a run as it was loaded, or to a new `(tenant, id)`. Raises `Refused`."""
        if isinstance(to, Run):
            before, tenant, id, version = to, to.tenant, to.id, to.version
        else:
            before, (tenant, id), version = None, to, 0
        if before and before.erased:  # A late bounce or note must not bring the person back.
            events = [parse(event.TYPE, event.public_json()) for event in events]
        time = datetime.now(UTC)
        with in_its_trace(before, tenant, id, events) as trace:
            run = evolve(
                before,
                [
                    Recorded(event, tenant, id, number, time, actor, traceparent=trace)
                    for number, event in enumerate(events, version + 1)
                ],
            )
            due, timer = run.due, next_timer(run)
            awake = before.due if before and before.round == run.round else ()
            append = Append(
                tenant,
                id,
                version,
                events,
                actor,
                guards,
                time=time,
                cause=cause,
                traceparent=trace,
                step=step,
                wakes=[agent for agent in due if agent not in awake],
                state=RunState(
                    thread=run.thread,
                    status=run.status,
                    lane=run.source.lane,
                    due=due,
                    wake_at=timer[0] if timer else None,
                    held_by=run.held_by,
                ),
            )
            await self._log.append(append, within)
        if append.wakes and not within:
            self._recent[tenant, id] = run
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        else:
            self._recent.pop((tenant, id), None)
        return run

    async def update(
        self,
        tenant: str,
        id: str,
        decide: Callable[[Run, Tenant], Sequence[Event]],
        *,
        actor: str,
        guards: Guards = UNGUARDED,
    ) -> Run:
        """Append what `decide` makes of the run, asking again if it or the tenant moved on."""
        while True:
            run, current = await self.load(tenant, id), await self._tenants.fresh(tenant)
            if not (events := decide(run, current)):
                return run
            try:
                guarded = guards._replace(settings=current.version)
                return await self.append(run, events, actor=actor, guards=guarded)
            except Refused as refused:
                if not refused.outdated:
                    raise
