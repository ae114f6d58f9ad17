"""Nobody grants themselves more than they have by publishing a document."""

import re

import pytest

from dealwright.compliance.document import read_document
from dealwright.compliance.grants import marked_keys, require_may_publish, require_may_set_mode
from dealwright.contracts.policy import Policy
from dealwright.contracts.problems import Forbidden
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.starter import STARTER
from dealwright.contracts.tenant import Tenant
from tests.compliance.cases import document, person, tenant

TIERED = "authority: {manager: 15%, admin: 25%}"


def publish(role, in_force, *changes):
    require_may_publish(
        person(role), read_document(document(*in_force, *changes)), tenant(*in_force)
    )


@pytest.mark.parametrize(
    ("in_force", "change", "named"),
    [
        ([], "authority: {reviewer: 15%, manager: 90%}", "change policy.authority"),
        ([], "cleared_by: {restricted_account: manager}", "change policy.cleared_by"),
        (["cleared_by: {low_margin: nobody}"], "cleared_by: {}", "change policy.cleared_by"),
        (["discount_ceiling: 12%"], "discount_ceiling: null", "change policy.discount_ceiling"),
        ([], "quotes: {discount_ceiling: 25%}", "change policy.quotes.discount_ceiling"),
        (["forbidden_phrases: [free]"], "forbidden_phrases: [x]", "remove from policy.forbidden"),
        (["restricted_accounts: [Acme]"], "restricted_accounts: []", "remove from policy.restr"),
        ([], "approved_passages: [50% off]", "add to policy.approved_passages"),
        ([TIERED], "automatic_discount: 16%", "change policy.automatic_discount"),
        ([TIERED], "discount_limits: {segments: {large: 25%}}", "change policy.discount_limits"),
        (
            ["cleared_by: {low_margin: admin}", "quotes: {minimum_margin: 10%}"],
            "quotes: {}",
            "change policy.quotes.minimum_margin",
        ),
    ],
)
def test_only_an_admin_lets_out_what_a_manager_may_not_approve(in_force, change, named):
    with pytest.raises(Forbidden, match=re.escape(f"Only an admin may {named}")):
        publish("manager", in_force, change)
    publish("admin", in_force, change)


@pytest.mark.parametrize(
    ("in_force", "change"),
    [
        ([], "automatic_discount: 25%"),
        ([TIERED], "automatic_discount: 15%"),
        (["forbidden_phrases: [free]"], "forbidden_phrases: [guaranteed, free]"),
        (["approved_passages: [99% uptime]"], "approved_passages: []"),
        (["checks: [check_a]"], "checks: []"),
        ([], "quotes: {automatic_total: 5000}"),
    ],
)
def test_a_manager_forbids_more_and_automates_what_they_may_approve(in_force, change):
    publish("manager", in_force, change)


def test_a_manager_may_publish_the_starter():
    require_may_publish(person("manager"), read_document(STARTER), Tenant(id="acme"))


def test_a_key_that_nobody_has_classified_needs_an_admin(monkeypatch):
    monkeypatch.setattr(Policy.model_fields["minimum_confidence"], "metadata", [])
    with pytest.raises(Forbidden, match=re.escape("change policy.minimum_confidence")):
        publish("manager", [], "minimum_confidence: 0.1")


def test_a_manager_cannot_leave_review_mode_if_only_an_admin_may_clear_it():
    strict = tenant("cleared_by: {review_mode: admin}")
    with pytest.raises(Forbidden, match="Only an admin may choose auto"):
        require_may_set_mode(person("manager"), "auto", strict)
    require_may_set_mode(person("manager"), "stopped", strict)
    require_may_set_mode(person("manager"), "auto", tenant())
    require_may_set_mode(person("admin"), "auto", strict)


def test_a_key_governs_only_reasons_that_exist():
    governed = {code for mark in marked_keys().values() if mark for code in mark.reasons}
    assert {"low_confidence", "low_margin"} <= governed <= CLEARED_BY.keys()
