"""The gate: code, not a model, decides whether a person must look."""

from collections.abc import Sequence
from datetime import UTC, datetime

from dealwright.compliance.authority import required_role, still_covers
from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.access import Principal
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import (
    ApprovalUpheld,
    ChecksRequested,
    Clearance,
    ProposalCleared,
    Review,
    ReviewRequested,
)
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step

GateEvent = ChecksRequested | ReviewRequested | ProposalCleared | ApprovalUpheld


@agent()
async def gate(run: Run, step: Step) -> GateEvent:
    return judge(Case(run, step.tenant, datetime.now(UTC)))


def judge(case: Case) -> GateEvent:
    if case.awaited_checks:
        return ChecksRequested(names=case.policy.checks)
    reasons = assess(case)
    if (approval := case.run.lapsed) and still_covers(approval, reasons, case):
        renewed = {"policy_version": case.tenant.policy_version}
        return ApprovalUpheld(clearance=approval.model_copy(update=renewed))
    if reasons:
        return ReviewRequested(review=_review(reasons, case))
    return ProposalCleared(clearance=clearance(case))


def _review(reasons: tuple[Reason, ...], case: Case) -> Review:
    """It goes to the account's owner first, until an edit sends it up to a role."""
    times, run = case.policy.reviews, case.run
    owner = None if run.edited_by else run.owner
    return Review(
        hash=case.proposal.hash,
        reasons=reasons,
        role=required_role(reasons, case),
        assignee=(owner.email or owner.id or owner.name) if owner else "",
        remind_at=case.now + times.remind_after,
        escalate_at=case.now + times.escalate_after,
        expires_at=case.now + times.expire_after,
    )


def clearance(
    case: Case, who: Principal | None = None, reasons: Sequence[Reason] = ()
) -> Clearance:
    return Clearance(
        hash=case.proposal.hash,
        policy_version=case.tenant.policy_version,
        mode=case.tenant.mode,
        by=who.user if who else None,
        authority=who.role if who else None,
        reasons=tuple(reasons),
        expires_at=case.now + case.policy.reviews.approval_lasts,
    )
