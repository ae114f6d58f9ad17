"""Sales turns a request into a strict intent, or into a question to the buyer."""

import asyncio

from dealwright.contracts.event import Event
from dealwright.contracts.proposal import ProposalDrafted, seal
from dealwright.contracts.quotes import Intent, IntentRead, QuestionsRaised
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.catalogue.indexes import index_for
from dealwright.quoting.drafting import question_mail
from dealwright.quoting.interpreting import Interpreting, subject_concerns
from dealwright.quoting.understanding import Unclear, understand
from dealwright.runtime.agent import agent
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import Step

_QUICK_CHARACTERS = 1000
"""Up to this many are read in less time than a thread costs."""


@agent()
async def sales(run: Run, step: Step) -> list[Event]:
    index, request = await index_for(step.context, run.tenant, run.account), run.request
    if sum(map(len, [request.message, *request.earlier])) <= _QUICK_CHARACTERS:
        understood = understand(request, index)
    else:
        understood = await asyncio.to_thread(understand, request, index)
    read = await decide(step, Interpreting(request, index, understood))
    if isinstance(read, IntentRead):
        concerns = read.concerns + subject_concerns(request, read.intent, index)
        return [read.model_copy(update={"concerns": concerns})]
    return [read, asking(run, step.tenant, read, understood)]


def asking(
    run: Run, tenant: Tenant, raised: QuestionsRaised, understood: Intent | Unclear
) -> ProposalDrafted:
    """The gate reads only an agent's last result, so this repeats the concerns."""
    assert isinstance(understood, Unclear)
    proposal = seal(question_mail(run, tenant, understood), run)
    return ProposalDrafted(proposal=proposal, made_by=raised.made_by, concerns=raised.concerns)
