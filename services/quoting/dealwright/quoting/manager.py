"""The manager joins the findings, and proposes the quote or declines it."""

from datetime import UTC, datetime

from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.quotes import QuoteDeclined
from dealwright.contracts.run import Run
from dealwright.quoting.drafting import propose
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step


@agent()
async def manager(run: Run, step: Step) -> ProposalDrafted | QuoteDeclined:
    return propose(run, step.tenant, datetime.now(UTC).date())
