"""Blanks what erasures and the retention setting call for. Any sweep may repeat or overlap."""

import asyncio
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial

import asyncpg

from dealwright.compliance.blanking import Blanking, erasure, redaction
from dealwright.contracts.access import Principal
from dealwright.contracts.erasure import SweepLog, Swept
from dealwright.contracts.event import Recorded, UnknownContract
from dealwright.contracts.run import Run, evolve
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused

_SWEEP_SECONDS = 30
_PATIENCE_SECONDS = 20
_PAGE = 500
_OWED = f"""
    SELECT stream, in_a_run, array_agg(version) AS versions, array_agg(person) AS people
    FROM owed_erasure GROUP BY stream, in_a_run ORDER BY min(version) LIMIT {_PAGE}
"""
# A run that waits for an agent, a timer or a change of mode is not old, however long it has waited.
_OLD = f"""
    SELECT stream, s.thread IS NOT NULL AS in_a_run, array_agg(m.version) AS versions
    FROM mentions m JOIN streams s USING (tenant, stream)
    WHERE CASE WHEN s.thread IS NOT NULL
        THEN m.version = 1 AND s.updated_at < $1 AND s.wake_at IS NULL AND s.held_by IS NULL
            AND s.status IN ('done', 'needs_review', 'failed')
        ELSE $1 > (
            SELECT time FROM events e
            WHERE (e.tenant, e.stream, e.version) = (m.tenant, m.stream, m.version)
        ) END
    GROUP BY 1, 2 LIMIT {_PAGE}
"""


async def sweep_log(command: SweepLog, who: Principal, context: Context) -> Swept:
    tenant, deadline = who.tenant, time.monotonic() + _PATIENCE_SECONDS
    done: list[asyncpg.Record] = []
    while (owed := await _fetch(context, tenant, _OWED)) and time.monotonic() < deadline:
        done += [row for row in owed if await _settle(context, tenant, row, who.user)]
        await asyncio.sleep(0.05)
    runs = [1 in row["versions"] for row in done if row["in_a_run"]]
    return Swept(
        runs_erased=runs.count(True),
        runs_redacted=runs.count(False),
        finished=not owed and await _views_follow(context, tenant, deadline),
    )


async def finish_erasures(context: Context) -> None:
    """For what a crash, a mail that was leaving or a late agent has left."""
    while True:
        pause = _SWEEP_SECONDS
        for (tenant,) in await context.db.pool.fetch("SELECT tenant_names()"):
            for row in await _fetch(context, tenant, _OWED):
                await _settle(context, tenant, row, "erasure")
                pause = 1  # There may be more.
        await asyncio.sleep(pause)


async def blank_old_data(context: Context) -> None:
    while days := context.settings.retention_days:
        kept = timedelta(days=days)
        for (tenant,) in await context.db.pool.fetch("SELECT tenant_names()"):
            await _blank_before(context, tenant, datetime.now(UTC) - kept)
        await asyncio.sleep(min(kept / 10, timedelta(hours=1)).total_seconds())


async def _blank_before(context: Context, tenant: str, cutoff: datetime) -> None:
    def if_still_old(run: Run, _: Sequence[Recorded]) -> Blanking | None:
        return erasure(run, retention=True) if run.updated_at < cutoff else None

    while True:
        old = await _fetch(context, tenant, _OLD, cutoff)
        blanked = [await _blank(context, tenant, row, if_still_old, "retention") for row in old]
        if not any(blanked):
            return


async def _settle(context: Context, tenant: str, owed: asyncpg.Record, actor: str) -> bool:
    def erased(address: str) -> bool:
        return context.signer.person(tenant, address) in owed["people"]

    if 1 in owed["versions"]:
        return await _blank(context, tenant, owed, lambda run, _: erasure(run), actor)
    decide = partial(redaction, mentions=owed["versions"], erased=erased)
    return await _blank(context, tenant, owed, decide, actor)


async def _blank(
    context: Context,
    tenant: str,
    found: asyncpg.Record,
    decide: Callable[[Run, Sequence[Recorded]], Blanking | None],
    actor: str,
) -> bool:
    """False if it must wait for the next sweep."""
    stream, run = found["stream"], None
    blanking: Blanking | None = Blanking([], found["versions"])
    try:
        if found["in_a_run"]:
            log = await context.runs.events(tenant, stream)
            run = evolve(None, log)
            # The mail server's answer can quote the address, so it is waited for.
            blanking = None if run.lease_until else decide(run, log)
        if blanking is None:
            return False
        async with context.db.transaction(tenant) as both:
            if run:
                await context.runs.append(run, blanking.events, actor=actor, within=both)
            await both.execute("SELECT blank($1, $2)", stream, list(blanking.versions))
    except (Refused, UnknownContract):
        return False
    await context.log.announce([tenant])
    return True


async def _views_follow(context: Context, tenant: str, deadline: float) -> bool:
    [(head,)] = await _fetch(context, tenant, "SELECT position FROM heads")
    while (await _fetch(context, tenant, "SELECT views_position()"))[0][0] < head:
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.05)
    return True


async def _fetch(
    context: Context, tenant: str, query: str, *values: object
) -> list[asyncpg.Record]:
    async with context.db.transaction(tenant) as connection:
        return await connection.fetch(query, *values)
