import pytest

from dealwright.contracts.reviews import RunReopened
from dealwright.gateway.suppressions import suppress
from dealwright.research.triage import Triage, disqualify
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
        "I'm a recent graduate and my CV is thin, but I want to buy a seat.",
    ],
)
def test_a_buyer_is_never_dropped_for_their_topic(message):
    assert cause(given(lead(message=message))) is None


@pytest.mark.parametrize(
    ("message", "doubt"),
    [
        ("Stop emailing me about solar panels. Unsubscribe me.", "no more mail"),
        ("Please remove me from your mailing list", "no more mail"),
        ("Your solar panels broke and I want a refund now.", "“want a refund”"),
        ("I want to cancel my solar panel order.", "“cancel my”"),
        ("Our customers complain about late deliveries, and ask for refunds.", None),
    ],
)
@pytest.mark.parametrize("known", [True, False])
def test_an_opt_out_or_a_complaint_is_never_answered_without_a_person(message, doubt, known):
    concerns = Triage(given(lead(message=message)), (), known).by_rules().concerns
    assert [doubt in each.message for each in concerns] == ([True] if doubt else [])


def test_words_do_not_disqualify_someone_from_a_known_account():
    assert cause(given(lead(message=APPLICATION)), known=True) is None


def test_a_blocked_domain_covers_its_subdomains_and_no_lookalike():
    assert cause(given(lead(email="a@eu.rival.example")), ["rival.example"]) == "blocked_domain"
    assert cause(given(lead(email="a@arrival.example")), ["rival.example"]) is None


def test_a_reopened_lead_is_not_disqualified_again():
    assert cause(given(lead(message=APPLICATION), RunReopened()), ["byrne.example"]) is None


async def test_a_disqualified_lead_says_why(team):
    run = await ask(team, "sam@mail.example", message=APPLICATION)

    assert run.outcome == "disqualified"
    assert "job application" in run.outcome_note


async def test_a_suppressed_address_is_not_researched(team):
    context = team.stack.context("gateway")
    await suppress(context, team.tenant, "ada@gone.example", "listed", "admin")

    run = await ask(team, "ada@gone.example")

    assert (run.outcome, run.researched) == ("suppressed", False)
