"""The agent that starts every line: it routes a lead, and finds what the CRM knows."""

from dealwright.contracts.delivery import MailSuppressed
from dealwright.contracts.event import Event
from dealwright.contracts.research import LeadMerged, LeadRepeated, ResearchCompleted
from dealwright.contracts.run import Run, evolve
from dealwright.contracts.suppression import suppression
from dealwright.research.findings import findings
from dealwright.research.graph.neighbourhood import Anchors
from dealwright.research.graph.retrieval import anchor, walk
from dealwright.research.repeats import open_lead, verdict
from dealwright.research.triage import Triage
from dealwright.research.verification import Standing, standing
from dealwright.runtime.agent import agent
from dealwright.runtime.guards import Claim, Guards, Refused
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import StartAgain, Step


@agent()
async def research(run: Run, step: Step) -> Event | None:
    person = step.context.signer.person(run.tenant, run.request.email)
    opted_out, latest = suppression(person), open_lead(run, person)
    anchors, holders = await anchor(step.context, run, [opted_out, latest])
    found = standing(run.request, run.source, anchors)
    if run.line != "lead":
        return await _search(run, step, found, anchors)

    if holders[opted_out]:
        return MailSuppressed()
    routed = await decide(step, Triage(run, step.tenant.policy.blocked_domains, found.verified))
    if routed.disqualified:
        return routed.disqualified.model_copy(update={"made_by": routed.made_by})
    earlier = holders[latest]
    try:
        if run.reopened or not (earlier and await _merge(run, step, earlier)):
            result = routed.along_with(await _search(run, step, found, anchors))
            await step.finish(result, guards=Guards(claims=(Claim(latest, replaces=earlier),)))
    except Refused:  # Another lead of theirs took the claim, or the earlier run moved on.
        raise StartAgain from None
    return None


async def _search(run: Run, step: Step, found: Standing, anchors: Anchors) -> ResearchCompleted:
    near = None
    if found.accounts:
        await step.note("Searching the graph")
        message = run.request.message
        near = await walk(step.context, run.tenant, found.accounts, anchors.sender, message)
    return findings(run, found, anchors.sender, near)


async def _merge(run: Run, step: Step, into: str) -> bool:
    """False if the lead needs an answer of its own."""
    context = step.context
    history = await context.runs.events(run.tenant, into)
    earlier = evolve(None, history)
    match verdict(run, earlier, history):
        case "separate":
            return False
        case "duplicate":
            await step.finish(LeadMerged(into=into))
        case "add":
            repeated = [LeadRepeated(run=run.id, message=run.request.message)]
            async with context.db.transaction(run.tenant) as both:
                await context.runs.append(earlier, repeated, actor=step.agent, within=both)
                await step.finish(LeadMerged(into=into), within=both)
    return True
