"""Sales turns a request into a strict intent, or into a question to the buyer."""

import asyncio

from dealwright.contracts.event import Event
from dealwright.contracts.proposal import ProposalDrafted, seal
from dealwright.contracts.quotes import Intent, IntentRead, QuestionsRaised
from dealwright.contracts.run import Run
from dealwright.quoting.catalogue.listing import index_for
from dealwright.quoting.drafting import question_mail
from dealwright.quoting.understanding import understand
from dealwright.runtime.agent import agent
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
    if isinstance(understood, Intent):
        return [IntentRead(intent=understood)]
    draft = question_mail(run, step.tenant, understood.questions, understood.language)
    return [
        QuestionsRaised(questions=understood.questions),
        ProposalDrafted(proposal=seal(draft, run)),
    ]
