"""Fires the timers that `contracts.timers` sets."""

import asyncio
from datetime import UTC, datetime

from dealwright.contracts.event import Event
from dealwright.contracts.lifecycle import RunHeld
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.timers import next_timer
from dealwright.dispatcher.nudges import PAGE, nudge
from dealwright.runtime.context import Context

_POLL_SECONDS = 0.5
_RINGING = f"SELECT tenant, stream FROM streams WHERE wake_at <= $1 ORDER BY wake_at LIMIT {PAGE}"


async def fire_timers(context: Context) -> None:
    while True:
        ringing = await context.db.pool.fetch(_RINGING, datetime.now(UTC))
        if await nudge(context, ringing, _fired) < PAGE:
            await asyncio.sleep(_POLL_SECONDS)


def _fired(run: Run, tenant: Tenant) -> Event | None:
    if tenant.mode == "stopped" and not run.held_by:
        return RunHeld(mode="stopped")
    timer = next_timer(run)
    return timer[1]() if timer and timer[0] <= datetime.now(UTC) else None
