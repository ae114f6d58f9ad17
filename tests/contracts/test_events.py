from datetime import timedelta

import pytest

from dealwright.contracts import event as events
from dealwright.contracts.delivery import DeliveryLost, MailSent
from dealwright.contracts.event import Event, UnknownContract, parse
from dealwright.contracts.lifecycle import (
    AgentFailed,
    RunCancelled,
    RunHeld,
    RunRedriven,
    RunReleased,
)
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.research import LeadEnriched, Profile, ResearchCompleted
from dealwright.contracts.reviews import Review, ReviewExpired, ReviewRequested
from dealwright.contracts.threads import FollowUpFellDue
from dealwright.contracts.timers import next_timer
from dealwright.contracts.values import Code, Value
from tests.given import NOW, given, lead, quote_request


def test_text_is_personal_at_any_depth_unless_it_is_a_code():
    class Part(Value):
        sku: Code
        remark: str = ""

    class Happened(Event):
        parts: tuple[Part, ...]
        codes: dict[Code, int]
        answers: dict[Code, str] | None = None

    happened = Happened(parts=[Part(sku="A", remark="Ada")], codes={"a": 1}, answers={"q": "Ada"})
    assert happened.public_json() == '{"parts":[{"sku":"A"}],"codes":{"a":1}}'


def test_what_a_buyer_typed_as_a_sku_stays_off_the_broker():
    requested = quote_request(lines=[{"sku": "ask Ada on 555 0100", "quantity": 1}])
    assert "Ada" not in requested.public_json()


def test_a_personal_field_without_a_default_is_refused():
    with pytest.raises(TypeError, match="needs a default"):

        class Happened(Event):
            name: str


def test_an_old_version_is_upcast_one_step_at_a_time(monkeypatch):
    class Weighed(Event):
        grams: int

    monkeypatch.setitem(events.EVENTS, "weighed.v3", Weighed)
    monkeypatch.setitem(events.UPCASTERS, "weighed.v1", lambda old: {"kg": old["weight"]})
    monkeypatch.setitem(events.UPCASTERS, "weighed.v2", lambda old: {"grams": old["kg"] * 1000})

    assert parse("weighed.v1", '{"weight": 2}') == Weighed(grams=2000)
    with pytest.raises(UnknownContract):
        parse("weighed.v4", "{}")


@pytest.mark.parametrize(
    ("type_", "stored", "key"),
    [
        ("policy.set.v1", '{"text":"","document":{"policy":{"old":"Ada"}}}', "document.policy.old"),
        ("lead.received.v1", '{"request": {"properties": {"Ada": []}}}', "request"),
    ],
)
def test_an_unreadable_event_is_named_with_its_key_and_nothing_personal(type_, stored, key):
    with pytest.raises(UnknownContract, match=f"a {type_} whose `{key}` this release") as refused:
        parse(type_, stored)
    assert "Ada" not in refused.value.detail


def test_a_lead_goes_along_its_line():
    steps = [lead(), ResearchCompleted(), LeadEnriched(profile=Profile()), PlanMade(plan=Plan())]
    waits_for = [given(*steps[:count]).due for count in range(1, 5)]
    assert waits_for == [("research",), ("enrichment",), ("strategist",), ("writer",)]


def test_a_known_customer_skips_enrichment():
    assert given(lead(), ResearchCompleted(profile=Profile())).due == ("strategist",)


def test_a_redrive_makes_the_failed_agent_due_again():
    failed = given(lead(), AgentFailed(agent="research", attempts=5))
    assert (failed.status, failed.due) == ("failed", ())
    assert given(RunRedriven(), run=failed).due == ("research",)


def test_a_reviews_timers_pause_while_the_tenant_is_stopped():
    review = Review(hash="h", reasons=(), expires_at=NOW + timedelta(days=1))
    held = given(lead(), ReviewRequested(review=review), RunHeld(mode="stopped"))
    released = given(RunReleased(), run=held, at=NOW + timedelta(days=5))

    assert next_timer(held) is None
    assert next_timer(released) == (NOW + timedelta(days=6), ReviewExpired)


def test_a_late_result_starts_no_follow_up_on_a_cancelled_run():
    run = given(lead(), DeliveryLost(), RunCancelled(), MailSent(follow_up_at=NOW))
    assert (run.outcome, next_timer(run)) == ("sent", None)


def test_a_run_that_waits_for_an_agent_is_not_done_so_a_lost_message_is_noticed():
    run = given(lead(), MailSent(follow_up_at=NOW), FollowUpFellDue())
    assert (run.due, run.status) == (("follow_up",), "waiting")
