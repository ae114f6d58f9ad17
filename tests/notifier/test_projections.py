from collections import Counter
from datetime import timedelta

import pytest

from dealwright.contracts.budget import Spend
from dealwright.contracts.delivery import DeliveryLost, MailRefused, MailSent
from dealwright.contracts.event import Recorded
from dealwright.contracts.lifecycle import AgentFailed, RunAdmitted, RunHeld, RunQueued
from dealwright.contracts.policy import Policy
from dealwright.contracts.quotes import QuoteAccepted
from dealwright.contracts.research import LeadDisqualified
from dealwright.contracts.reviews import ReviewExpired
from dealwright.contracts.threads import ReplyReceived
from dealwright.contracts.views import Placed
from dealwright.notifier.cards import card
from dealwright.notifier.figures import figures
from dealwright.notifier.funnel import funnel
from dealwright.notifier.stories import told
from dealwright.notifier.timeline import timeline
from tests.given import NOW, lead
from tests.notifier.steps import answered, approved, drafted, edited, rejected, review


def recorded(events, seconds_apart=1):
    return [
        Recorded(event, "acme", "run1", n + 1, NOW + timedelta(seconds=n * seconds_apart), "mia", n)
        for n, event in enumerate(events)
    ]


def story(*events, seconds_apart=1):
    return told(None, recorded(events, seconds_apart))


def funnel_of(*stories, **policy):
    sums = sum(map(figures, stories), Counter())
    return funnel(Placed(position=0, cursor=""), {NOW.date(): sums}, Policy(**policy))


def decided(verdict, *reasons, **draft):
    return story(*drafted(**draft), review(*reasons), verdict)


@pytest.mark.parametrize(
    ("events", "stage", "inbox"),
    [
        ([lead(), RunQueued()], "queued", None),
        ([lead()], "research", None),
        (drafted()[:3], "drafting", None),
        ([*drafted()[:3], RunHeld(mode="stopped")], "drafting", None),
        ([*drafted()[:3], AgentFailed(agent="writer", attempts=3)], "drafting", "failed"),
        (drafted(), "gate", None),
        ([*drafted(), review("low_confidence")], "review", "review"),
        ([*drafted(), review("low_confidence"), ReviewExpired()], "done", "expired"),
        (answered()[:-1], "delivery", None),
        ([*answered()[:-1], DeliveryLost()], "review", "unknown"),
        ([*answered()[:-1], MailRefused(code=550)], "review", "refused"),
        (answered(), "done", None),
        ([lead(), LeadDisqualified(cause="spam")], "done", "disqualified"),
        ([lead(), LeadDisqualified(cause="opt_out")], "review", "opt_out"),
        ([ReplyReceived(**dict(lead()))], "review", "reply"),
    ],
)
def test_a_run_is_in_one_stage_and_in_the_inbox_when_a_person_can_act(events, stage, inbox):
    shown = card(story(*events))
    assert (shown.stage, shown.inbox) == (stage, inbox)


def test_a_card_names_a_reason_once_however_many_agents_gave_it():
    shown = card(story(*drafted(), review("model_failed", "low_confidence", "model_failed")))
    assert shown.reasons == ("model_failed", "low_confidence")


def test_a_card_says_that_the_buyer_accepted():
    assert not card(story(*answered())).accepted
    assert card(story(*answered(), QuoteAccepted(number="Q-1"))).accepted


def test_a_card_is_brief_however_much_was_written():
    assert len(card(story(lead(message="word\n" * 10_000))).summary) == 140


def test_a_story_is_the_same_however_its_events_are_batched():
    events = recorded(answered())
    for cut in range(1, len(events)):
        assert told(told(None, events[:cut]), events[cut:]) == told(None, events)


def test_an_edit_that_is_then_approved_is_no_unchanged_approval():
    reason = "strategic_account"
    [record] = funnel_of(
        decided(approved(), reason),
        story(*drafted(), review(reason), edited(body="Hi"), approved()),
        story(*drafted(), review(reason), edited(body="Hi"), review(reason), approved()),
        story(*drafted(), review(reason), review(reason)),
        decided(rejected(), reason),
    ).reasons
    assert (record.raised, record.approved, record.edited, record.rejected) == (6, 1, 3, 1)


def test_the_suggested_limit_stops_short_of_discounts_that_people_changed():
    over = "discount_over_limit"
    stories = [
        decided(approved(), over, discount_bps=1200),
        decided(approved(), over, "review_mode", discount_bps=1500),
        decided(approved(), over, "strategic_account", discount_bps=1600),
        decided(approved(), over, discount_bps=1800),
        decided(edited(discount_bps=1500), over, discount_bps=1800),
        decided(approved(), over, discount_bps=2000),
    ]
    suggestion = funnel_of(*stories, automatic_discount="10%").reasons[0].suggestion
    assert (suggestion.value, suggestion.saves) == ("15%", 2)
    assert funnel_of(*stories, automatic_discount="15%").reasons[0].suggestion is None


def test_a_lower_confidence_is_suggested_where_people_approved():
    [record] = funnel_of(
        decided(approved(), "low_confidence", confidence=0.55),
        decided(approved(), "low_confidence", confidence=0.47),
        decided(rejected(), "low_confidence", confidence=0.3),
    ).reasons
    assert (record.suggestion.value, record.suggestion.saves) == ("0.45", 2)


def test_shadow_agreement_counts_only_what_a_person_decided():
    start, *draft = drafted()
    shadow = [start.model_copy(update={"shadow": True}), *draft, review("shadow_run")]
    agreement = funnel_of(
        story(*shadow, approved()),
        story(*shadow, edited(body="Hi"), approved()),
        story(*shadow, ReviewExpired()),
        story(*answered()),
    ).shadow
    assert (agreement.decided, agreement.agreed) == (2, 1)


def test_time_to_first_answer_is_right_to_within_five_percent():
    stories = [story(*answered(), seconds_apart=step) for step in range(1, 101)]
    found = funnel_of(*stories, story(*drafted())).first_answer
    assert found.count == 100
    assert (found.median, found.p90) == pytest.approx((50 * 6, 90 * 6), rel=0.05)


def test_the_review_rate_is_of_the_drafted_runs():
    automatic = story(*drafted(), approved(), MailSent())
    assert funnel_of(story(*answered()), automatic, story(lead())).review_rate == 0.5


def test_what_failed_runs_cost_is_borne_by_the_completed_ones():
    done, failed = story(*answered()), story(lead(), AgentFailed(agent="research", attempts=3))
    done.run.spend, failed.run.spend = Spend(cost_micros=1000), Spend(cost_micros=500)
    assert funnel_of(done, failed).cost.per_completed_micros == 1500


def test_the_timeline_says_what_an_edit_changed_and_where_the_time_went():
    start, *draft = drafted(discount_bps=1800)
    events = [start, RunQueued(), RunAdmitted(), *draft, review("x"), edited(discount_bps=1500)]
    moments, spent = timeline(recorded(events))
    assert [tuple(dict(edit).values()) for edit in moments[-1].edits] == [
        ("discount", "18%", "15%")
    ]
    assert dict(spent) == {"queued": 1, "agents": 5, "people": 1, "waiting": 0}
