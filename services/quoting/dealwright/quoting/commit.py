"""Commit checks the approval and the catalogue again and numbers the quote, in one transaction.

An approval is used once: the store takes one result from this agent in a round, and a run whose
proposal is committed no longer waits for it.
"""

from datetime import UTC, datetime

from dealwright.contracts.clearances import lapse
from dealwright.contracts.event import Event
from dealwright.contracts.quotes import QuoteCommitted, QuoteDeclined, QuoteOutdated
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import ClearanceWithdrawn
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.catalogue import lookups, tables
from dealwright.quoting.changes import changes
from dealwright.quoting.pricing import price_now
from dealwright.quoting.shipping import shipping_now
from dealwright.quoting.terms import check_credit
from dealwright.runtime.agent import agent
from dealwright.runtime.database import Connection
from dealwright.runtime.step import Step


@agent(outside=True)
async def commit(run: Run, step: Step) -> None:
    async with step.context.db.transaction(run.tenant) as connection:
        await tables.lock(connection)
        await step.finish(await _decide(connection, run, step.tenant), within=connection)


async def _decide(connection: Connection, run: Run, tenant: Tenant) -> Event:
    assert run.proposal
    now = datetime.now(UTC)
    if cause := lapse(run, tenant, now):
        return ClearanceWithdrawn(cause=cause)
    if reasons := await _outdated(connection, run, tenant, now):
        return QuoteOutdated(reasons=tuple(reasons))
    return QuoteCommitted(
        hash=run.proposal.hash,
        number=await tables.next_number(connection),
        replaces=run.committed.number if run.committed else None,
    )


async def _outdated(
    connection: Connection, run: Run, tenant: Tenant, now: datetime
) -> list[Reason]:
    assert run.proposal and run.proposal.quote
    priced = await price_now(connection, run, tenant)
    if isinstance(priced, QuoteDeclined):
        return [Reason(code="price_changed", message=each.message) for each in priced.reasons]
    credit = check_credit(run.proposal.quote, await lookups.credit_limits(connection, run.account))
    shipping = await shipping_now(connection, run, tenant)
    vetoes = filter(None, (credit.veto, shipping.veto))
    return [
        *changes(run.proposal, priced.quote, shipping, now.date()),
        *(Reason(code="terms_changed", message=veto.message) for veto in vetoes),
    ]
