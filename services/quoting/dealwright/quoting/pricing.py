"""Pricing looks up exactly the intent's SKUs. It needs no model, and can write nothing."""

from dealwright.contracts.quotes import QuoteDeclined, QuotePriced
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.catalogue import lookups
from dealwright.quoting.prices import price
from dealwright.runtime.agent import agent
from dealwright.runtime.database import Connection
from dealwright.runtime.step import Step


@agent()
async def pricing(run: Run, step: Step) -> QuotePriced | QuoteDeclined:
    async with lookups.read_only(step.context.db, run.tenant) as connection:
        return await price_now(connection, run, step.tenant)


async def price_now(
    connection: Connection, run: Run, tenant: Tenant
) -> QuotePriced | QuoteDeclined:
    assert run.intent
    items, playbook = run.intent.lines, tenant.playbook.quotes
    rows = await lookups.prices(connection, (item.sku for item in items), run.account)
    taxes = await lookups.tax_rates(connection, run.account, playbook.tax)
    return price(items, rows, taxes, playbook.currency)
