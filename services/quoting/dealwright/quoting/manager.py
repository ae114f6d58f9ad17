"""The manager joins the findings, and proposes the quote or declines it."""

from datetime import UTC, datetime

from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.quotes import QuoteDeclined
from dealwright.contracts.run import Run
from dealwright.quoting.covering import Covering
from dealwright.quoting.drafting import propose
from dealwright.runtime.agent import agent
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import Step


@agent()
async def manager(run: Run, step: Step) -> ProposalDrafted | QuoteDeclined:
    proposed = propose(run, step.tenant, datetime.now(UTC).date())
    if isinstance(proposed, QuoteDeclined):
        return proposed
    return await decide(step, Covering(run, proposed))
