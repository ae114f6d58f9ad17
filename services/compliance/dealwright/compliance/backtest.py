"""Goes through the log a page at a time, newest run first."""

import asyncio
from bisect import bisect
from collections.abc import Callable, Sequence

from dealwright.compliance.document import read_document
from dealwright.compliance.rejudging import rejudge
from dealwright.contracts.access import Principal
from dealwright.contracts.backtests import Backtest, RejudgeRuns
from dealwright.contracts.event import EVENTS, Recorded
from dealwright.contracts.lines import LINES
from dealwright.contracts.policy import Policy
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.tenant import TENANT_STREAM, Tenant, evolve_tenant
from dealwright.runtime.context import Context

PAGE = 200
_END_OF_LOG = 2**63 - 1
_FIRST_EVENTS = [
    f"{event.NAME}.%"
    for event in EVENTS.values()
    if issubclass(event, RunStarted) and LINES[event.LINE].needs_agents
]
_STARTS = """
    SELECT stream, position FROM events
    WHERE tenant = $1 AND position < $2 AND version = 1 AND type LIKE ANY ($4)
    ORDER BY position DESC LIMIT $3
"""


async def rejudge_runs(command: RejudgeRuns, who: Principal, context: Context) -> Backtest:
    trial, tenant = command.trial, (await context.tenants.get(who.tenant)).id
    document = await asyncio.to_thread(read_document, trial.text)
    size = min(PAGE, trial.runs)
    found = await context.db.fetch(
        tenant, _STARTS, tenant, command.before or _END_OF_LOG, size + 1, _FIRST_EVENTS
    )
    starts = found[:size]
    tenant_at = _tenant_by_position(await context.log.load(tenant, TENANT_STREAM), document.policy)
    histories = await asyncio.gather(*(context.log.load(tenant, row["stream"]) for row in starts))
    page = Backtest()
    for events in histories:
        page = page.plus(rejudge(events, tenant_at, trial.mode))
        await asyncio.sleep(0)  # Live runs share this event loop.
    older = starts[-1]["position"] if len(found) > size else None
    return page.model_copy(update={"older": older, "done": older is None or size == trial.runs})


def _tenant_by_position(changes: Sequence[Recorded], policy: Policy) -> Callable[[int], Tenant]:
    """The tenant at a position: the mode and the playbook of that time, with the new policy."""
    tenants = [Tenant(id=changes[0].tenant, policy=policy)]
    for change in changes:
        tenants.append(evolve_tenant(tenants[-1], [change]).model_copy(update={"policy": policy}))
    positions = [change.position for change in changes]
    return lambda position: tenants[bisect(positions, position)]
