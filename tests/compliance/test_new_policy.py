"""What becomes of a review or an approval when the policy changes before the mail leaves."""

from datetime import timedelta

import pytest

from dealwright.compliance.gate import judge
from dealwright.compliance.reasons.case import Case
from dealwright.compliance.restating import restated
from dealwright.contracts.clearances import lapse
from dealwright.contracts.reviews import (
    CheckCompleted,
    ClearanceWithdrawn,
    ReviewEscalated,
    ReviewReminded,
)
from tests.compliance.cases import decided, drafted, gated, tenant
from tests.given import NOW, given

LENIENT = "cleared_by: {forbidden_phrase: manager}"


def gated_again(*rules, before=(), mode="auto", at=NOW):
    """A manager has approved 18% off, and then these rules come into force."""
    run = decided(gated(drafted(1800), *before), "approve", under=tenant(*before))
    new = tenant(*rules, mode=mode).model_copy(update={"policy_version": 2})
    run = given(("delivery", ClearanceWithdrawn(cause=lapse(run, new, NOW))), run=run)
    return given(("gate", judge(Case(run, new, at))), run=run), new


@pytest.mark.parametrize("rule", ["contact_cap: 9", "automatic_discount: 5%"])
@pytest.mark.parametrize("mode", ["auto", "review"])
def test_an_approval_stands_if_no_new_reason_appears(rule, mode):
    run, new = gated_again(rule, mode=mode)
    assert (run.clearance.by, run.due, lapse(run, new, NOW)) == ("manager", ("delivery",), None)


@pytest.mark.parametrize(
    ("rule", "role"),
    [
        ("restricted_accounts: [byrne.example]", None),
        ("forbidden_phrases: [shall we talk]", None),
        ("minimum_confidence: 0.95", "manager"),
        ("authority: {manager: 15%, admin: 25%}", "admin"),
        ("cleared_by: {discount_over_limit: nobody}", None),
    ],
)
def test_a_new_reason_or_a_lost_authority_returns_it_to_review(rule, role):
    run, _ = gated_again(rule)
    assert (run.clearance, run.lapsed, run.review.role) == (None, None, role)


def test_to_have_cleared_one_phrase_is_not_to_have_cleared_another():
    before = LENIENT, "forbidden_phrases: [thanks]"
    assert gated_again(*before, "contact_cap: 9", before=before)[0].clearance
    assert gated_again(LENIENT, "forbidden_phrases: [thanks, shall we]", before=before)[0].review


def test_an_approval_waits_for_a_new_check_and_is_not_renewed_past_its_time():
    run, new = gated_again("checks: [check_export]")
    assert run.due == ("check_export",)
    run = given(("check_export", CheckCompleted()), run=run)
    assert judge(Case(run, new, NOW)).NAME == "approval.upheld"
    assert judge(Case(run, new, NOW + timedelta(days=4))).NAME == "review.requested"


def test_a_review_is_restated_only_if_it_is_open_and_would_differ():
    run, looser = gated(drafted(1800)), tenant("authority: {reviewer: 20%, manager: 25%}")
    run = given(ReviewReminded(), ReviewEscalated(), run=run)
    [again] = restated(run, looser)
    assert again.review == run.review.model_copy(update={"role": "reviewer"})
    assert restated(run, tenant("contact_cap: 9")) == []
    assert restated(decided(run, "approve"), looser) == []
