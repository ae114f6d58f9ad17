"""The strategist decides what to offer. It sees every fact."""

from datetime import UTC, datetime
from functools import partial

from dealwright.contracts.plans import PlanMade
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.embeddings import embed
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import Step
from dealwright.strategist.advice import Advice
from dealwright.strategist.finance import with_finance
from dealwright.strategist.matching import match_products


@agent()
async def strategist(run: Run, step: Step) -> PlanMade:
    run, facts = await with_finance(run, step)
    await step.note("Matching products to the need")
    matches = await match_products(run, step.tenant, partial(embed, step.context))
    today = datetime.now(UTC).date()
    made = await decide(step, Advice(run, step.tenant.playbook, matches, today))
    return made.model_copy(update={"facts": facts}) if facts else made
