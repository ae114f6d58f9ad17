"""The writer drafts the mail. It sees the plan, and only the facts that the playbook shares."""

from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import Step
from dealwright.strategist.composing import Composing
from dealwright.strategist.examples import examples_for_model


@agent()
async def writer(run: Run, step: Step) -> ProposalDrafted:
    assert run.plan
    examples = await examples_for_model(step.context, run.tenant)
    return await decide(step, Composing(run, run.plan, step.tenant, examples))
