"""Credit holds the goods' total against what the account may still owe."""

from dealwright.contracts.pricing import totalled
from dealwright.contracts.quotes import CreditChecked
from dealwright.contracts.run import Run
from dealwright.quoting.catalogue import lookups
from dealwright.quoting.discounts import offered_discount
from dealwright.quoting.terms import check_credit
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step


@agent()
async def credit(run: Run, step: Step) -> CreditChecked:
    assert run.priced
    priced, discount = run.priced.quote, offered_discount(run, step.tenant.playbook.quotes)
    async with step.context.db.transaction(run.tenant) as connection:
        limits = await lookups.credit_limits(connection, run.account)
    return check_credit(totalled(priced.currency, priced.lines, discount), limits)
