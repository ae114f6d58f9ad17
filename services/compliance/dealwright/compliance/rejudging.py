"""One past run, taken through the gate again under another policy."""

from collections.abc import Callable, Sequence

from dealwright.compliance.authority import required_role
from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.backtests import Backtest, Difference, Verdict
from dealwright.contracts.event import Recorded
from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.quotes import LinesEdited
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import (
    ProposalCleared,
    ProposalEdited,
    ReviewRequested,
    RevisionRequested,
)
from dealwright.contracts.run import evolve
from dealwright.contracts.tenant import Mode, Tenant
from dealwright.contracts.written import within

_MESSAGE_KEPT = 200
_OF_THE_MODE = {"review_mode", "shadow_run"}


def rejudge(
    events: Sequence[Recorded], tenant_at: Callable[[int], Tenant], mode: Mode | None = None
) -> Backtest:
    if not (judged := _on_latest_draft(events)):
        return Backtest(runs=1)
    gated, was = judged
    run, tenant = evolve(None, events[: gated.version - 1]), tenant_at(gated.position)
    if not run.request.email:  # Erasure has blanked it.
        return Backtest(runs=1)
    if mode:
        run.shadow, tenant = False, tenant.model_copy(update={"mode": mode})
    would_be = _verdict(Case(run, tenant, gated.time))
    differences = []
    if _route_and_codes(was) != _route_and_codes(would_be):
        who = (run.account and run.account.name) or run.request.company or run.request.email
        differences.append(
            Difference(
                run=run.id, created_at=run.created_at, who=who[:100], was=was, would_be=would_be
            )
        )
    from_file, by_mode = run.source.kind == "file", _reviewed_in(mode, was)
    return Backtest(
        runs=1,
        replayed=1,
        reviewed_by_mode=not from_file and (run.shadow or tenant.mode != "auto"),
        reviewed_as_file=from_file,
        reviews_before=was.reviewed,
        reviews_added=would_be.reviewed and not was.reviewed,
        reviews_saved=was.reviewed and not would_be.reviewed,
        added_by_mode=by_mode and not was.reviewed,
        saved_by_mode=was.reviewed and not by_mode,
        added_by_policy=would_be.reviewed and not by_mode,
        saved_by_policy=by_mode and not would_be.reviewed,
        changed=len(differences),
        differences=tuple(differences),
    )


def _on_latest_draft(events: Sequence[Recorded]) -> tuple[Recorded, Verdict] | None:
    """The gate's first verdict on the agents' latest proposal, before a person changed any."""
    judged, unjudged = None, True
    for recorded in events:
        if isinstance(recorded.event, ProposalEdited | LinesEdited | RevisionRequested):
            break
        if isinstance(recorded.event, ProposalDrafted):
            unjudged = True
        elif unjudged and (verdict := _verdict_in(recorded)):
            judged, unjudged = (recorded, verdict), False
    return judged


def _verdict_in(recorded: Recorded) -> Verdict | None:
    match recorded.event:
        case ReviewRequested(review=review):
            return Verdict(route=review.role or "nobody", reasons=_brief(review.reasons))
        case ProposalCleared():
            return Verdict(route="automatic")
    return None


def _verdict(case: Case) -> Verdict:
    if within(case.run.request.email, case.policy.blocked_domains):
        return Verdict(route="blocked")
    if reasons := assess(case):
        return Verdict(route=required_role(reasons, case) or "nobody", reasons=_brief(reasons))
    return Verdict(route="automatic")


def _route_and_codes(verdict: Verdict) -> object:
    """Without the mode's own reasons, which a trial in another mode changes for every run."""
    codes = {reason.code for reason in verdict.reasons}
    return verdict.route, codes - _OF_THE_MODE


def _reviewed_in(mode: Mode | None, was: Verdict) -> bool:
    """Whether the run would have waited in this mode, under the policy that it met."""
    if mode == "auto":
        return any(reason.code not in _OF_THE_MODE for reason in was.reasons)
    return was.reviewed or mode is not None


def _brief(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """One short message for each code, so that a page fits in one message on the broker."""
    messages = {reason.code: reason.message[:_MESSAGE_KEPT] for reason in reasons}
    return tuple(Reason(code=code, message=message) for code, message in messages.items())
