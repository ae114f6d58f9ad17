"""Holds the open runs of a stopped tenant, and releases held runs when the mode changes."""

import asyncio

from dealwright.contracts.event import Event, UnknownContract
from dealwright.contracts.lifecycle import RunHeld, RunReleased
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.dispatcher.nudges import PAGE, nudge
from dealwright.runtime.context import Context

_POLL_SECONDS = 0.5
_OUT_OF_STEP = f"""
    (SELECT tenant, stream FROM streams WHERE tenant = $1 AND held_by <> $2 LIMIT {PAGE})
    UNION ALL
    (SELECT tenant, stream FROM streams WHERE tenant = $1 AND $2 = 'stopped' AND held_by IS NULL
        AND (status = 'working' OR wake_at IS NOT NULL) LIMIT {PAGE})
"""


async def follow_modes(context: Context) -> None:
    # Every hold is guarded on the tenant's version, so a tenant whose runs all agree with one
    # version needs no other look until the next.
    settled: dict[str, int] = {}
    while True:
        nudged = 0
        for name, version in await context.db.pool.fetch("SELECT tenant, settings FROM heads"):
            if settled.get(name) == version:
                continue
            try:
                tenant = await context.tenants.fresh(name)
            except UnknownContract:
                continue
            if runs := await context.db.pool.fetch(_OUT_OF_STEP, name, tenant.mode):
                nudged += await nudge(context, runs, _in_step)
            else:
                settled[name] = tenant.version
        if not nudged:
            await asyncio.sleep(_POLL_SECONDS)


def _in_step(run: Run, tenant: Tenant) -> Event | None:
    if run.held_by:
        return RunReleased() if run.held_by != tenant.mode else None
    return RunHeld(mode="stopped") if tenant.mode == "stopped" else None
