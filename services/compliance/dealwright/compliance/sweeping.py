"""Blanks what erasures and the retention setting call for. Any sweep may repeat or overlap."""

import asyncio
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from dealwright.compliance import mentions
from dealwright.compliance.blanking import Blanking, erasure, redaction
from dealwright.compliance.mentions import Mentions
from dealwright.compliance.objections import settle
from dealwright.contracts.access import Principal
from dealwright.contracts.erasure import SweepLog, Swept
from dealwright.contracts.event import Recorded, UnknownContract
from dealwright.contracts.run import Run, evolve
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused

_SWEEP_SECONDS = 30
_PATIENCE_SECONDS = 20

Decide = Callable[[Run, Sequence[Recorded]], Blanking | None]


async def sweep_log(command: SweepLog, who: Principal, context: Context) -> Swept:
    tenant, deadline = who.tenant, time.monotonic() + _PATIENCE_SECONDS
    done: list[Mentions] = []
    while (owed := await mentions.owed(context.db, tenant)) and time.monotonic() < deadline:
        done += [each for each in owed if await _erase(context, tenant, each, who.user)]
        await asyncio.sleep(0.05)
    return Swept(
        runs_erased=sum(each.own_run for each in done),
        runs_redacted=sum(each.in_a_run and not each.own_run for each in done),
        finished=not owed and await _views_caught_up(context, tenant, deadline),
    )


async def finish_erasures(context: Context) -> None:
    """For what a crash, a mail that was leaving or a late agent has left."""
    while True:
        pause = _SWEEP_SECONDS
        for tenant in await mentions.tenants(context.db):
            for owed in await mentions.owed(context.db, tenant):
                await _erase(context, tenant, owed, "erasure")
                pause = 1  # There may be more.
        await asyncio.sleep(pause)


async def blank_old_data(context: Context) -> None:
    while days := context.settings.retention_days:
        kept = timedelta(days=days)
        for tenant in await mentions.tenants(context.db):
            await _blank_before(context, tenant, datetime.now(UTC) - kept)
        await asyncio.sleep(min(kept / 10, timedelta(hours=1)).total_seconds())


async def _blank_before(context: Context, tenant: str, cutoff: datetime) -> None:
    def if_still_old(run: Run, _: Sequence[Recorded]) -> Blanking | None:
        return erasure(run, retention=True) if run.updated_at < cutoff else None

    while True:
        old = await mentions.older_than(context.db, tenant, cutoff)
        blanked = [await _blank(context, tenant, each, if_still_old, "retention") for each in old]
        if not any(blanked):
            return


async def _erase(context: Context, tenant: str, owed: Mentions, actor: str) -> bool:
    def erased(address: str) -> bool:
        return context.signer.person(tenant, address) in owed.people

    def decide(run: Run, log: Sequence[Recorded]) -> Blanking:
        return erasure(run) if owed.own_run else redaction(run, log, owed.versions, erased)

    return await _blank(context, tenant, owed, decide, actor)


async def _blank(
    context: Context, tenant: str, found: Mentions, decide: Decide, actor: str
) -> bool:
    """False if it must wait for the next sweep."""
    if not found.in_a_run:
        async with context.db.transaction(tenant) as connection:
            await mentions.blank(connection, found.stream, found.versions)
        return True
    try:
        log = await context.runs.events(tenant, found.stream)
        run = evolve(None, log)
        # The mail server's answer can quote the address, so it is waited for.
        if run.lease_until:
            return False
        blanking = decide(run, log)
        if blanking is None:
            return False
        guards = await settle(run, context, actor, upheld=True)
        async with context.db.transaction(tenant) as both:
            await context.runs.append(run, blanking.events, actor=actor, guards=guards, within=both)
            await mentions.blank(both, found.stream, blanking.versions)
    except (Refused, UnknownContract):
        return False
    return True


async def _views_caught_up(context: Context, tenant: str, deadline: float) -> bool:
    head, views = await mentions.positions(context.db, tenant)
    while views < head and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
        _, views = await mentions.positions(context.db, tenant)
    return views >= head
