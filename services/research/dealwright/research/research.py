"""The agent that starts every line: it triages a lead, and finds what the CRM knows."""

from dealwright.contracts.delivery import MailSuppressed
from dealwright.contracts.event import Event
from dealwright.contracts.research import (
    LeadDisqualified,
    LeadMerged,
    LeadRepeated,
    ResearchCompleted,
)
from dealwright.contracts.restrictions import restriction
from dealwright.contracts.run import Run, evolve
from dealwright.contracts.suppression import objection, suppression
from dealwright.contracts.threads import ThreadAnswered, replied
from dealwright.research.findings import findings
from dealwright.research.graph.neighbourhood import Anchors
from dealwright.research.graph.retrieval import anchor, walk
from dealwright.research.repeats import latest_lead, treatment
from dealwright.research.triage import Triage
from dealwright.research.verification import Verification, verify
from dealwright.runtime.agent import agent
from dealwright.runtime.claims import claim_once
from dealwright.runtime.guards import Guards, KeyClaim, Refused
from dealwright.runtime.models.deciding import decide
from dealwright.runtime.step import StartAgain, Step


@agent()
async def research(run: Run, step: Step) -> Event | None:
    person = step.context.signer.person(run.tenant, run.request.email)
    opted_out, latest = suppression(person), latest_lead(run, person)
    anchors, holders = await anchor(step.context, run, claims=[opted_out, latest])
    sender = verify(run.request, run.source, anchors)
    if not run.traits.triaged:
        found = await _search_graph(run, step, sender, anchors)
        return _restricted_renewal(run, step, found) or found
    if holders[opted_out]:
        return MailSuppressed()

    triaged = await decide(step, Triage(run, step.tenant.policy.blocked_domains, sender.verified))
    earlier = holders[latest]
    if dropped := triaged.disqualified:
        if dropped.objection and earlier:  # Like a reply, it ends their follow-ups.
            answered = ThreadAnswered(thread=earlier)
            await claim_once(step.context.log, run.tenant, replied(earlier), answered, step.agent)
        claims = (KeyClaim(objection(person, run.id)),) if dropped.objection else ()
        dropped = dropped.model_copy(update={"made_by": triaged.made_by})
        await step.finish(dropped, guards=Guards(claims=claims))
        return None

    try:
        if earlier and not run.reopened and await _merge_into(earlier, run, step):
            return None
        found = triaged.along_with(await _search_graph(run, step, sender, anchors))
        await step.finish(found, guards=Guards(claims=(KeyClaim(latest, replaces=earlier),)))
    except Refused:  # The earlier run moved on, or another lead took the claim.
        raise StartAgain from None
    return None


async def _search_graph(
    run: Run, step: Step, sender: Verification, anchors: Anchors
) -> ResearchCompleted:
    near, contacts = None, anchors.sender
    if sender.accounts:
        await step.note("Searching the graph")
        near = await walk(step.context, run.tenant, sender.accounts, contacts, run.request.message)
    return findings(run, sender, contacts, near)


def _restricted_renewal(run: Run, step: Step, found: ResearchCompleted) -> LeadDisqualified | None:
    """Nobody waits for a renewal, so one that may not leave is not worth a review."""
    if not run.trigger or run.reopened:
        return None
    why = restriction(step.tenant.policy, run.request, found.account, found.claimed)
    return LeadDisqualified(cause="restricted_account", explanation=why) if why else None


async def _merge_into(earlier_id: str, run: Run, step: Step) -> bool:
    """Ends the run in favour of the same person's earlier one. False if it needs its own answer."""
    history = await step.context.runs.events(run.tenant, earlier_id)
    earlier = evolve(None, history)
    match treatment(run, earlier, history):
        case "separate":
            return False
        case "duplicate":
            await step.finish(LeadMerged(into=earlier.id))
        case "add":
            repeated = LeadRepeated(run=run.id, message=run.request.message)
            async with step.context.db.transaction(run.tenant) as both:
                await step.context.runs.append(earlier, [repeated], actor=step.agent, within=both)
                await step.finish(LeadMerged(into=earlier.id, added=True), within=both)
    return True
