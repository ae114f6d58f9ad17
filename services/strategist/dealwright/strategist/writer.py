"""The writer drafts the mail. It sees the plan, and only the facts that the playbook shares."""

from dealwright.contracts.proposal import ProposalDrafted, seal
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step
from dealwright.strategist.drafting import draft_by_rules


@agent()
async def writer(run: Run, step: Step) -> ProposalDrafted:
    assert run.plan
    return ProposalDrafted(proposal=seal(draft_by_rules(run, run.plan, step.tenant), run))
