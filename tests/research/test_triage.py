from unittest.mock import Mock

import pytest

from dealwright.contracts.reviews import RunReopened
from dealwright.contracts.threads import replied
from dealwright.gateway.suppressions import suppress
from dealwright.research.triage import Sender, Triage, disqualify
from tests.given import given, lead
from tests.research.crm import ask

APPLICATION = "I would like to apply for the support role. My CV is attached."


def cause(run, blocked=(), known=False):
    found = disqualify(run, blocked, known)
    return found and found.cause


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (APPLICATION, "job_seeker"),
        ("Are you hiring? I’m a recent graduate.", "job_seeker"),
        ("İŞ BAŞVURUSU yapmak istiyorum, özgeçmişim ektedir.", "job_seeker"),
        ("Dear friend, you have won. Click here!", "spam"),
        ("Deneme bonusu için hemen tıklayın", "spam"),
        ("We can help you reach the first page of Google.", "vendor_pitch"),
        ("Sitenizi inceledik, SEO hizmetlerimizi sunmak isteriz.", "vendor_pitch"),
    ],
)
def test_what_is_plainly_no_lead_is_disqualified(message, expected):
    assert cause(given(lead(message=message))) == expected


@pytest.mark.parametrize(
    "message",
    [
        "",
        "We are a casino and an SEO agency, and we're hiring.",
        "We have 40 open positions and get 900 job applications a week. Can it sort them?",
        "We sell SEO services and guest posts, and need a better way to bill. What is the price?",
        "I am applying for the budget this week. Any openings in your calendar?",
        "Açık pozisyonlarımız ve iş başvuruları için bir çözüm bakıyoruz.",
        "Can my application call yours? It holds my portfolio of 300 buildings.",
        "Our customers complain about late deliveries, and ask for refunds.",
        "We want to stop late deliveries.",
        "We want to stop emailing spreadsheets to our drivers.",
        "How do our customers unsubscribe?",
        "I'm a recent graduate and my CV is thin, but I want to buy a seat.",
    ],
)
def test_a_buyer_is_never_dropped_for_their_topic(message):
    assert cause(given(lead(message=message))) is None


@pytest.mark.parametrize(
    ("message", "waits_as", "why"),
    [
        ("Stop emailing me about solar panels. Unsubscribe me.", "opt_out", "no more mail"),
        ("Please remove me from your mailing list", "opt_out", "no more mail"),
        ("Your solar panels broke and I want a refund now.", "complaint", "“want a refund”"),
        ("I want to cancel my solar panel order.", "complaint", "“cancel my”"),
    ],
)
@pytest.mark.parametrize("known", [True, False])
def test_an_opt_out_or_a_complaint_waits_for_a_person_with_no_draft(message, waits_as, why, known):
    triage = Triage(given(lead(message=message)), (), known)
    run = given(lead(message=message), triage.by_rules().disqualified)

    assert (run.status, run.attention, run.due) == ("needs_review", waits_as, ())
    assert why in run.outcome_note
    assert triage.given() is None, "no model may overrule it"
    assert cause(given(lead(message=message), RunReopened())) is None


def test_the_rules_read_a_lead_once_though_a_model_is_asked(monkeypatch):
    rules = Mock(wraps=disqualify)
    monkeypatch.setattr("dealwright.research.triage.disqualify", rules)
    triage = Triage(given(lead(message=APPLICATION)), (), False)

    assert triage.given()
    assert triage.accept(Sender(kind="job_seeker")).disqualified.cause == "job_seeker"
    assert rules.call_count == 1


def test_words_do_not_disqualify_someone_from_a_known_account():
    assert cause(given(lead(message=APPLICATION)), known=True) is None


def test_a_blocked_domain_covers_its_subdomains_and_no_lookalike():
    assert cause(given(lead(email="a@eu.rival.example")), ["rival.example"]) == "blocked_domain"
    assert cause(given(lead(email="a@arrival.example")), ["rival.example"]) is None


def test_a_blocked_domain_can_opt_out_but_its_complaints_stay_out_of_the_inbox():
    said = ("Unsubscribe me.", "I want a refund.")
    causes = [cause(given(lead(message=each)), ["byrne.example"]) for each in said]
    assert causes == ["opt_out", "blocked_domain"]


def test_a_reopened_lead_is_not_disqualified_again():
    assert cause(given(lead(message=APPLICATION), RunReopened()), ["byrne.example"]) is None


async def test_a_disqualified_lead_says_why(team):
    run = await ask(team, "sam@mail.example", message=APPLICATION)

    assert run.outcome == "disqualified"
    assert "job application" in run.outcome_note


@pytest.mark.parametrize("closed_by", ["dismissal", "erasure"])
async def test_an_opt_out_stops_follow_ups_and_is_recorded_however_it_is_closed(team, closed_by):
    first = await ask(team, "bob@quiet.example")
    id = await team.lead(email="bob@quiet.example", message="Please take me off your list.")
    run = await team.until(id, "needs_review")
    assert (run["attention"], run["proposal"]) == ("opt_out", None)
    assert await team.stack.context("gateway").log.load(team.tenant, replied(first.thread))

    refused = await team.call("POST", f"/v1/runs/{id}/cancel", "reviewer", json={})
    assert "Dismiss it, or reopen it" in refused.json()["detail"]

    if closed_by == "erasure":
        await team.erase("bob@quiet.example")
    else:
        assert (await team.review(id, "dismiss", "reviewer")).is_success
    assert (await ask(team, "bob@quiet.example")).outcome == "suppressed"


async def test_what_only_looked_like_an_opt_out_is_drafted_once_it_is_reopened(team):
    await team.mode("auto")
    id = await team.lead(message="We want to opt out of our current routing contract.")
    assert (await team.until(id, "needs_review"))["attention"] == "opt_out"

    assert (await team.review(id, "reopen")).is_success
    assert (await team.until(id, "needs_review"))["proposal"]
    assert (await team.review(id, "approve")).is_success
    assert (await team.until(id))["outcome"] == "sent"


@pytest.mark.parametrize(("confirmed", "outcome"), [(True, "suppressed"), (False, "sent")])
async def test_mail_waits_again_while_its_recipients_opt_out_is_unconfirmed(
    team, confirmed, outcome
):
    drafted = await team.lead(email="bob@quiet.example")
    await team.until(drafted, "needs_review")
    opt_out = await team.lead(email="bob@quiet.example", message="Please take me off your list.")
    await team.until(opt_out, "needs_review")

    await team.review(drafted, "approve")
    reasons = (await team.until(drafted))["review"]["reasons"]
    assert opt_out in {each["code"]: each["message"] for each in reasons}["open_objection"]

    await team.review(drafted, "approve")
    assert (await team.until(drafted))["status"] == "needs_review", "no approval waives it"

    await team.review(opt_out, "dismiss" if confirmed else "reopen")
    await team.review(drafted, "approve")
    assert (await team.until(drafted))["outcome"] == outcome


@pytest.mark.parametrize("message", ["Please take me off your list.", "I want a refund."])
@pytest.mark.parametrize("reopened", [[0], [1], [0, 1]])
async def test_mail_is_held_until_every_objection_is_decided(team, message, reopened):
    drafted = await ask(team, "bob@quiet.example")
    objections = [await ask(team, "bob@quiet.example", message=message) for _ in range(2)]
    for each in reopened:
        assert (await team.review(objections[each].id, "reopen")).is_success

    await team.review(drafted.id, "approve")
    assert (await team.until(drafted.id))["outcome"] == ("sent" if len(reopened) == 2 else None)


@pytest.mark.parametrize("closed_by", ["dismissal", "erasure"])
async def test_a_closed_complaint_holds_no_more_mail(team, closed_by):
    complaint = await ask(team, "bob@quiet.example", message="I want a refund.")
    if closed_by == "erasure":
        await team.erase("bob@quiet.example")
    else:
        await team.review(complaint.id, "dismiss")

    drafted = await ask(team, "bob@quiet.example")
    await team.review(drafted.id, "approve")
    assert (await team.until(drafted.id))["outcome"] == "sent"


async def test_a_suppressed_address_is_not_researched(team):
    context = team.stack.context("gateway")
    await suppress(context, team.tenant, "ada@gone.example", "listed", "admin")

    run = await ask(team, "ada@gone.example")

    assert (run.outcome, run.researched) == ("suppressed", False)
