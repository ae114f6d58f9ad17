"""Shipping applies the rule for the verified account's country."""

from dealwright.contracts.quotes import ShippingChecked
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.catalogue import lookups
from dealwright.quoting.catalogue.keys import ANY
from dealwright.quoting.terms import check_shipping
from dealwright.runtime.agent import agent
from dealwright.runtime.database import Connection
from dealwright.runtime.step import Step


@agent()
async def shipping(run: Run, step: Step) -> ShippingChecked:
    async with step.context.db.transaction(run.tenant) as connection:
        return await shipping_now(connection, run, step.tenant)


async def shipping_now(connection: Connection, run: Run, tenant: Tenant) -> ShippingChecked:
    assert run.priced
    rule = await lookups.shipping_rule(connection, run.account)
    taxes = await lookups.tax_rates(connection, run.account, tenant.playbook.quotes.tax)
    return check_shipping(run.priced.quote.currency, rule, taxes[ANY])
