import asyncio
from datetime import timedelta

import pytest

from dealwright.contracts.delivery import DeliveryStarted, MailSent
from dealwright.contracts.event import Recorded
from dealwright.contracts.lifecycle import RunCancelled
from dealwright.contracts.requests import MAX_MESSAGE
from dealwright.contracts.research import LeadRepeated
from dealwright.contracts.reviews import Clearance, ProposalApproved
from dealwright.research.repeats import MAX_REPEATS, treatment
from tests.given import NOW, given, lead
from tests.research.crm import ask, researched

FIRST = "Could we see a demo?"
SENDING = DeliveryStarted(hash="h", message_id="m", lease_until=NOW)
APPROVED = ProposalApproved(
    clearance=Clearance(hash="h", policy_version=1, mode="review", by="kim", expires_at=NOW)
)


def after(*events, says, hours=1):
    history = [Recorded(event, "acme", "run1", 0, NOW, "someone") for event in events]
    repeat = given(lead(message=says), at=NOW + timedelta(hours=hours))
    return treatment(repeat, given(lead(message=FIRST), *events), history)


def test_only_new_words_redraft_an_open_run():
    assert after(says="And prices?") == "add"
    assert after(says="a demo?") == "add"
    assert after(says=" could we see a DEMO? ") == "duplicate"


@pytest.mark.parametrize("events", [[APPROVED], [SENDING], [SENDING, MailSent()]])
def test_an_answer_that_is_settled_takes_no_more_words(events):
    assert after(*events, says="And prices?") == "separate"
    assert after(*events, says=FIRST, hours=23) == "duplicate"
    assert after(*events, says=FIRST, hours=25) == "separate"


def test_a_run_that_ended_unanswered_answers_for_nobody():
    assert after(RunCancelled(), says=FIRST) == "separate"


def test_a_full_run_leaves_a_repeat_its_own():
    repeats = [LeadRepeated(run=f"r{n}", message="More.") for n in range(MAX_REPEATS)]

    assert after(*repeats, says="And prices?") == "separate"
    assert after(says="x" * MAX_MESSAGE) == "separate"


def test_a_repeat_is_added_once():
    repeat = LeadRepeated(run="r2", message="And prices?")

    run = given(lead(message=FIRST), repeat, repeat)

    assert (run.request.message, run.round) == (f"{FIRST}\n\nAnd prices?", 2)


async def test_racing_repeats_get_one_mail_that_was_planned_from_all_their_words(team, mail_to):
    messages = [f"Question {number}?" for number in range(6)]
    ids = await asyncio.gather(*(team.lead(email="ada@race.example", message=m) for m in messages))

    runs = await asyncio.gather(*(researched(team, id) for id in ids))

    [holder] = [run.id for run in runs if run.outcome != "duplicate"]
    notes = {run.outcome_note for run in runs if run.id != holder}
    assert notes == {f"Its message was added to run {holder}, which is drafted again."}
    run = await team.until(holder)
    assert sorted(run["request"]["message"].split("\n\n")) == messages
    assert (await team.review(holder, "approve")).is_success
    await team.until(holder, "done")
    assert len(await mail_to("ada@race.example")) == 1


async def test_a_live_lead_is_not_merged_into_a_shadow_run(team):
    await team.mode("shadow")
    await ask(team, "ada@twice.example")
    await team.mode("review")

    assert (await ask(team, "ada@twice.example")).outcome is None
