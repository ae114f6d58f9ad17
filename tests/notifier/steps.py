"""The events that take a lead along the line."""

from datetime import timedelta

from dealwright.contracts.delivery import MailSent
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import Proposal, ProposalDrafted
from dealwright.contracts.research import Profile, ResearchCompleted
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import (
    Clearance,
    ProposalApproved,
    ProposalEdited,
    ProposalRejected,
    Review,
    ReviewRequested,
)
from tests.given import NOW, lead

FAR_OFF = NOW + timedelta(days=36_500)


def proposal(discount_bps=0, body="Hello"):
    return Proposal(kind="answer", body=body, discount_bps=discount_bps)


def drafted(discount_bps=0, confidence=0.9, **request):
    return [
        lead(**request),
        ResearchCompleted(profile=Profile()),
        PlanMade(plan=Plan(discount_bps=discount_bps, confidence=confidence)),
        ProposalDrafted(proposal=proposal(discount_bps)),
    ]


def review(*codes, assignee=""):
    reasons = [Reason(code=code, message=f"Because of {code}.") for code in codes]
    return ReviewRequested(
        review=Review(hash="h", reasons=reasons, assignee=assignee, expires_at=FAR_OFF)
    )


def approved():
    clearance = Clearance(hash="h", policy_version=0, mode="review", by="mia", expires_at=FAR_OFF)
    return ProposalApproved(clearance=clearance)


def edited(**changes):
    return ProposalEdited(proposal=proposal(**changes))


def rejected():
    return ProposalRejected(hash="h")


def answered(**request):
    return [*drafted(**request), review("review_mode"), approved(), MailSent()]
