"""What comes of a person's decision on a review."""

from dataclasses import replace
from datetime import datetime

from dealwright.compliance.authority import obstacle, require_access, required_role
from dealwright.compliance.edits import change
from dealwright.compliance.gate import clearance, judge
from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.compliance.recovery import dismiss, reopen, resend
from dealwright.contracts.access import Principal
from dealwright.contracts.decisions import Decision, Preview
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.playbook import templates_for
from dealwright.contracts.problems import Conflict, Forbidden, Invalid
from dealwright.contracts.quotes import LinesEdited
from dealwright.contracts.reviews import (
    ProposalApproved,
    ProposalRejected,
    Revision,
    RevisionRequested,
)
from dealwright.contracts.run import Run, evolve
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.written import near_miss

MAX_REVISIONS = 3
_RECOVERIES = {"reopen": reopen, "resend": resend, "dismiss": dismiss}


def decide(
    run: Run, decision: Decision, who: Principal, tenant: Tenant, now: datetime
) -> list[Event]:
    """Authority is judged under `tenant`, whatever the policy was when the review opened."""
    require_access(who, run)
    if recover := _RECOVERIES.get(decision.action):
        return [recover(run, decision)]
    case = Case(run, tenant, now)
    _require_open_review(case, decision)
    match decision.action:
        case "approve":
            return [_approve(case, decision, who)]
        case "edit":
            return _edit(case, decision, who)
        case "revise":
            return [_revise(case, decision)]
        case _:
            return [ProposalRejected(hash=case.proposal.hash, note=decision.note)]


def preview(run: Run, decision: Decision, who: Principal, tenant: Tenant, now: datetime) -> Preview:
    require_access(who, run)
    if decision.action not in ("approve", "edit"):
        raise Invalid(f"Only approve and edit have a preview, not {decision.action}.")
    case = Case(run, tenant, now)
    _require_open_review(case, decision)
    event = change(run, decision)
    if isinstance(event, LinesEdited):
        priced_first = "New lines are priced from the catalogue, and then return to review."
        return Preview(proposal=None, reasons=(), role=None, approves=False, obstacle=priced_first)
    if event:
        case = _after(case, event, who)
    reasons = assess(case)
    why_not = obstacle(who, reasons, case)
    if checks := case.awaited_checks:
        why_not = f"It goes through {', '.join(checks)} first, and then returns to review."
    return Preview(
        proposal=case.proposal,
        reasons=reasons,
        role=required_role(reasons, case),
        approves=why_not is None,
        obstacle=why_not,
    )


def _require_open_review(case: Case, decision: Decision) -> None:
    run = case.run
    if run.attention == "declined" and decision.lines:
        return
    if run.review is None:
        if run.approved_by:
            state = f"{run.approved_by} has approved it"
        elif run.outcome:
            state = f"it ended as {run.outcome}"
        else:
            state = f"it is {run.status}"
        raise Conflict(f"Run {run.id} has no open review: {state}.")
    if decision.hash != run.review.hash:
        raise Conflict("The proposal has changed since you looked at it. Load the run again.")
    paused = run.held_by or case.tenant.mode == "stopped"
    if case.now >= run.review.expires_at and not paused:
        raise Conflict("The review has expired. Reopen the run to decide it.")


def _approve(case: Case, decision: Decision, who: Principal) -> Event:
    reasons = assess(case)
    if why_not := obstacle(who, reasons, case):
        raise Forbidden(why_not)
    if case.awaited_checks:
        return judge(case)
    return ProposalApproved(clearance=clearance(case, who, reasons), note=decision.note)


def _edit(case: Case, decision: Decision, who: Principal) -> list[Event]:
    """An edit that changes nothing is an approval, so that the log shows it as unchanged."""
    if not (event := change(case.run, decision)):
        return [_approve(case, decision, who)]
    if isinstance(event, LinesEdited):
        return [event]
    case = _after(case, event, who)
    if obstacle(who, assess(case), case):
        return [event, judge(case)]
    return [event, _approve(case, decision, who)]


def _after(case: Case, event: Event, who: Principal) -> Case:
    run = case.run
    recorded = Recorded(event, run.tenant, run.id, run.version + 1, case.now, who.user)
    return replace(case, run=evolve(run, [recorded]))


def _revise(case: Case, decision: Decision) -> Event:
    changes_more = decision.template or decision.products
    only_discount = decision.discount_bps is not None and not changes_more
    if case.run.traits.drafted_from == "prices" and not (case.proposal.quote and only_discount):
        raise Invalid("On the quote line only a quote's discount is revised. Edit anything else.")
    if len(case.run.revisions) >= MAX_REVISIONS:
        raise Conflict(f"This run was revised {MAX_REVISIONS} times. Edit, approve or reject it.")
    playbook = case.tenant.playbook
    for name in decision.products or ():
        _require_known("product", name, [product.name for product in playbook.products])
    if decision.template:
        templates = templates_for(case.run.traits, playbook.templates)
        _require_known("template", decision.template, templates)
    offer_changes = decision.products is not None or decision.discount_bps is not None
    return RevisionRequested(
        hash=case.proposal.hash,
        to="strategist" if offer_changes else "writer",
        revision=Revision(**decision.model_dump(include=set(Revision.model_fields))),
    )


def _require_known(kind: str, name: str, known: list[str]) -> None:
    if name not in known:
        raise Invalid(f"The playbook has no {kind} {name!r}. {near_miss(name, known)}")
