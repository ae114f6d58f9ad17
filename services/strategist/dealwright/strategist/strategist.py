"""The strategist decides what to offer. It sees every fact."""

from datetime import UTC, datetime
from functools import partial

from dealwright.contracts.plans import PlanMade
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.embeddings import embed
from dealwright.runtime.step import Step
from dealwright.strategist.matching import match_products
from dealwright.strategist.planning import plan_by_rules


@agent()
async def strategist(run: Run, step: Step) -> PlanMade:
    await step.note("Matching products to the need")
    matches = await match_products(run, step.tenant, partial(embed, step.context))
    today = datetime.now(UTC).date()
    return PlanMade(plan=plan_by_rules(run, step.tenant.playbook, matches, today))
