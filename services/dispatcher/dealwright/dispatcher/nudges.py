"""Appends one event to each of many runs, leaving out those that have moved on."""

import asyncio
from collections.abc import Callable, Iterable

import asyncpg

from dealwright.contracts.event import Event, UnknownContract
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Guards, Refused

PAGE = 500


async def nudge(
    context: Context,
    runs: Iterable[asyncpg.Record],
    decide: Callable[[Run, Tenant], Event | None],
) -> int:
    """`runs` are rows of tenant and stream. Gives how many got an event."""

    async def one(name: str, id: str) -> bool:
        try:
            run, tenant = await context.runs.load(name, id), await context.tenants.get(name)
            if event := decide(run, tenant):
                guards = Guards(settings=tenant.version)
                await context.runs.append(run, [event], actor="dispatcher", guards=guards)
        except (Refused, UnknownContract):  # The next search finds it again.
            return False
        return event is not None

    return sum(await asyncio.gather(*(one(*row) for row in runs)))
