"""Keeps the reasons of open reviews true to the policy and mode. A pass may repeat or overlap."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

from dealwright.compliance import mentions
from dealwright.compliance.authority import required_role
from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.event import UnknownContract
from dealwright.contracts.problems import NotFound
from dealwright.contracts.reviews import ReviewRequested
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import TENANT_STREAM, Tenant
from dealwright.runtime.context import Context

_ROUND_SECONDS = 2
_TENANT_SECONDS = 0.05
_OUTDATED = """
    SELECT stream FROM streams s
    WHERE tenant = $1 AND status = 'needs_review' AND (
        SELECT max(position) FROM events e
        WHERE e.tenant = $1 AND e.stream = s.stream AND e.type LIKE 'review.requested.%'
    ) < (
        SELECT max(position) FROM events e
        WHERE e.tenant = $1 AND e.stream = $2 AND e.type LIKE ANY ('{policy.set.%,mode.changed.%}')
    )
    ORDER BY created_at
"""


def restated(run: Run, tenant: Tenant) -> list[ReviewRequested]:
    """Only the reasons and the role change. With no reason left, it still waits for a person."""
    if not (run.review and run.proposal) or run.erased:
        return []
    case = Case(run, tenant, datetime.now(UTC))
    reasons = assess(case)
    review = run.review.model_copy(
        update={"reasons": reasons, "role": required_role(reasons, case)}
    )
    return [] if review == run.review else [ReviewRequested(review=review)]


async def restate_reviews(context: Context) -> None:
    restated_for: dict[str, int] = {}
    while True:
        await asyncio.sleep(_ROUND_SECONDS)
        for name in await mentions.tenants(context.db):
            with suppress(NotFound, UnknownContract):  # One tenant must not hold up the rest.
                tenant = await context.tenants.get(name)
                # Not during a stop, which would stay among the reasons when it is over.
                if tenant.mode != "stopped" and tenant.version != restated_for.get(name):
                    await _restate_all(context, name)
                    restated_for[name] = tenant.version
            await asyncio.sleep(_TENANT_SECONDS)


async def _restate_all(context: Context, tenant: str) -> None:
    rows = await context.db.fetch(tenant, _OUTDATED, tenant, TENANT_STREAM)
    for (run,) in rows:
        with suppress(UnknownContract):
            await context.runs.update(tenant, run, restated, actor="gate")
