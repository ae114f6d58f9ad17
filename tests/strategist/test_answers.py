"""The strategist and the writer by rules, with the real embedding model and no servers."""

from datetime import UTC, datetime, timedelta
from functools import partial
from importlib.resources import files
from types import SimpleNamespace

import pytest
import yaml
from pydantic import ValidationError

from dealwright.contracts.greeting import first_name
from dealwright.contracts.playbook import Playbook
from dealwright.contracts.research import Account, Fact, Owner, Profile, ResearchCompleted
from dealwright.contracts.reviews import Revision
from dealwright.contracts.sending_hours import SendingHours
from dealwright.contracts.tenant import Document, Tenant
from dealwright.runtime.embeddings import embed
from dealwright.runtime.settings import Settings
from dealwright.strategist.drafting import draft_by_rules
from dealwright.strategist.matching import match_products
from dealwright.strategist.planning import plan_by_rules
from dealwright.strategist.wording import asked
from tests.given import NOW, given, lead

DOCUMENT = yaml.safe_load(
    files("dealwright.cli").joinpath("demo/fleetlight/policy.yaml").read_text()
)
TODAY = NOW.date()
ACCOUNT = Account(id="a1", name="Nordhaven", owner=Owner(name="Priya Raman"))
PROFILE = Profile(employees=900, industry="logistics", region="emea", seniority="vp")
TICKET = Fact(
    id="f1", kind="ticket", text="A ticket", words="Orders from our TMS reach dispatch late"
)
USES = Fact(id="f2", kind="uses", scope="group", product="Analytics", text="Kelvik uses Analytics")


def renewal(days, scope="group"):
    on = TODAY + timedelta(days)
    return Fact(id="f3", kind="renewal", scope=scope, on=on, text=f"Kelvik renews on {on}")


def tenant(**playbook):
    document = Document(**DOCUMENT | {"playbook": DOCUMENT["playbook"] | playbook})
    return Tenant(id="acme", **dict(document))


async def answer(message, *facts, tenant=tenant(), revisions=(), **found):  # noqa: B008
    research = ResearchCompleted(**{"facts": facts, "profile": PROFILE} | found)
    run = given(lead(name="Maren Holt", message=message), research)
    run.revisions = revisions
    matches = await match_products(
        run, tenant, partial(embed, SimpleNamespace(settings=Settings()))
    )
    plan = plan_by_rules(run, tenant.playbook, matches, TODAY)
    return plan, draft_by_rules(run, plan, tenant)


async def test_tickets_choose_the_pitch_and_the_group_earns_the_bundle():
    plan, mail = await answer("Could we see a demo?", TICKET, USES, renewal(60), account=ACCOUNT)

    assert (plan.segment, plan.play, plan.cites) == (
        "mid-market",
        "group bundle",
        ("f1", "f2", "f3"),
    )
    assert plan.confidence >= 0.6
    assert mail.subject == "Your Fleetlight demo"
    assert mail.body == (
        "Hi Maren,\n\n"
        "Thanks for asking about a demo. Routing re-plans the day as orders change, and connects "
        "to the transport system you have. Analytics shows cost per stop without a spreadsheet.\n\n"
        "I can offer Routing and Analytics at 18% off list price.\n\n"
        "Would 30 minutes this week suit you? Pick a time here: https://fleetlight.example/demo\n\n"
        "Best regards,\nPriya Raman\nFleetlight"
    )


@pytest.mark.parametrize("fact", [renewal(91), renewal(-1), renewal(60, scope="claimed")])
async def test_a_renewal_that_is_far_off_past_or_only_claimed_earns_no_bundle(fact):
    plan, mail = await answer("Could we see a demo?", TICKET, USES, fact, account=ACCOUNT)
    assert (plan.play, mail.discount_bps, mail.offer) == ("default", 0, "")


@pytest.mark.parametrize(
    ("message", "product"),
    [
        ("Too many orders are delivered behind schedule. Can you help?", "Routing"),
        ("We need something that works out the best routes.", "Routing"),
        ("Our board wants to know what each delivery costs us.", "Analytics"),
        ("Can you tell our customers when the driver will arrive?", "Tracking"),
        ("I would like to see where our vans are on a map.", "Tracking"),
        ("Please tell me more about Analytics.", "Analytics"),
    ],
)
async def test_other_words_for_a_need_match_its_product(message, product):
    plan, _ = await answer(message)
    assert product in plan.products
    assert plan.confidence >= 0.6


@pytest.mark.parametrize(
    "message",
    [
        "Do you also do payroll and pension administration?",
        "Could we see a demo of your recruiting module?",
        "I need 500 pallets of bricks.",
        "Our drivers keep arriving after the promised slot. Can you help?",
        "We need route planning. Are you certified under ISO 27001?",
    ],
)
async def test_a_question_that_no_product_answers_reaches_a_person(message):
    plan, mail = await answer(message, TICKET, account=ACCOUNT)
    assert plan.confidence < 0.6
    assert "look into it" in mail.body


async def test_without_a_playbook_the_mail_offers_and_claims_nothing():
    _, mail = await answer("We need route planning.", USES, renewal(60), tenant=Tenant(id="acme"))
    assert (mail.subject, mail.discount_bps, mail.claims) == ("Your enquiry", 0, ())
    assert mail.body == (
        "Hi Maren,\n\nThanks for getting in touch.\n\n"
        "One of our team will read your message and get back to you personally.\n\n"
        "Best regards,\nThe sales team"
    )


async def test_only_shared_facts_about_the_own_account_reach_a_template():
    listing = {"subject": "Hi", "body": "{% for fact in facts %}{{ fact.text }};{% endfor %}"}
    sharing = tenant(share=["renewal", "uses"], templates={"answer": listing})
    own = Fact(id="f4", kind="uses", product="Tracking", text="You use Tracking")

    _, mail = await answer("Hi", TICKET, USES, renewal(60), own, tenant=sharing, account=ACCOUNT)

    assert mail.body == "You use Tracking;"
    assert [claim.fact for claim in mail.claims if "You" in claim.text] == ["f4"]
    assert mail.discount_bps == 0, "a template without the offer makes none"


@pytest.mark.parametrize(
    ("message", "chosen", "discount"),
    [("Hi", "Routing", 500), ("We need route planning.", "Tracking", 0)],
)
async def test_the_play_is_chosen_for_a_reviewers_products(message, chosen, discount):
    vendor = tenant(plays=[{"name": "push", "when": {"product": "Routing"}, "discount": "5%"}])
    plan, _ = await answer(message, tenant=vendor, revisions=(Revision(products=(chosen,)),))
    assert (plan.products, plan.discount_bps) == ((chosen,), discount)


async def test_a_reviewers_values_replace_the_plays():
    revisions = (Revision(products=("Tracking",)), Revision(discount_bps=750, template="short"))
    _, mail = await answer("We need route planning.", revisions=revisions)
    assert "Thanks for getting in touch. I can offer Tracking at 7.5% off list price." in mail.body


@pytest.mark.parametrize(
    ("revision", "entry"),
    [(Revision(discount_bps=800), None), (Revision(products=("Routing",)), "plays.group bundle")],
)
async def test_the_offer_cites_its_play_unless_a_reviewer_set_the_discount(revision, entry):
    _, mail = await answer("Hi", TICKET, USES, renewal(60), account=ACCOUNT, revisions=(revision,))
    assert [claim.playbook for claim in mail.claims if claim.text == mail.offer] == [entry]


@pytest.mark.parametrize(
    ("name", "greeted"),
    [
        ("Maren Holt", "Maren"),
        ("MAREN HOLT", "Maren"),
        ("Holt, Maren", "Maren"),
        ("Dr. Anne-Marie Roux", "Anne-Marie"),
        ("İpek Işık", "İpek"),
        ("Mr Holt", ""),
        ("K. Vogel", ""),
        ("win.example/prize", ""),
        ("{{company}}", ""),
        ("", ""),
    ],
)
def test_only_a_plain_first_name_is_used_in_a_greeting(name, greeted):
    assert first_name(name) == greeted


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("{{ frist_name }}", "there is no 'frist_name'"),
        ("{% if offer %}", "line 1 of the template"),
        ("{{ 'a' * 1000000000 }}", "only variables, if and for"),
        ("{{ pitch | center(1000000000) }}", "the filters are"),
        ("{% for a in pitch %}{% for b in pitch %}x{% endfor %}{% endfor %}", "no other loop"),
    ],
)
def test_a_faulty_template_is_refused_when_it_is_set(body, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Playbook(templates={"answer": {"subject": "Hi", "body": body}})


def test_a_follow_up_falls_in_the_teams_working_hours():
    hours, day = SendingHours(timezone="Europe/Istanbul"), timedelta(days=1)
    thursday_evening = datetime(2027, 1, 7, 16, 30, tzinfo=UTC)
    assert hours.earliest(thursday_evening + day) == datetime(2027, 1, 11, 6, tzinfo=UTC)
    assert hours.earliest(NOW + day) == NOW + timedelta(days=1)


def test_cost_asks_for_prices_in_any_case_but_not_as_part_of_a_need():
    messages = ["Cost?", "What does it cost?", "Can you lower our cost per delivery?"]
    assert [asked(message) for message in messages] == ["pricing", "pricing", None]


async def best_of_a_generator_vendor(message, name="Generators"):
    products = [
        {"name": name, "solves": "power cuts, backup power, portable generators"},
        {"name": "SLA", "solves": "maintenance, servicing, repairs, breakdowns"},
    ]
    vendor = Tenant(id="acme", playbook=Playbook(products=products))
    embedded = partial(embed, SimpleNamespace(settings=Settings()))
    matches = await match_products(given(lead(message=message)), vendor, embedded)
    return [match.product for match in matches.best]


@pytest.mark.parametrize("own", ["generators", "standby generators", "old standby generators"])
async def test_the_last_word_of_a_products_name_is_enough_to_call_it_ones_own(own):
    message = f"Our {own} need maintenance"
    assert await best_of_a_generator_vendor(message, "Standby Generators") == ["SLA"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Standby Generators", "a standby generator"),
        ("Standby Generator", "standby generators"),
        ("Backup Batteries", "a backup battery"),
        ("Transfer Switch", "transfer switches"),
    ],
)
async def test_a_product_is_named_in_the_singular_and_in_the_plural(name, said):
    products = [
        {"name": name, "solves": "power cuts"},
        {"name": "Installation", "solves": "installing a generator, wiring a battery or switch"},
    ]
    plan, _ = await answer(f"We want to buy {said}.", tenant=tenant(products=products, plays=[]))
    assert plan.products[0] == name


async def test_to_service_something_is_a_need_and_your_service_is_not():
    best = await best_of_a_generator_vendor(
        "Our generator keeps breaking down. Who can service it?"
    )
    assert best[0] == "SLA"
    assert await best_of_a_generator_vendor("Can you tell me about your service?") == []


@pytest.mark.parametrize(
    ("message", "products"),
    [
        ("Our generators need maintenance", "SLA"),
        ("We need repairs for our diesel generators.", "SLA"),
        ("Our generators are too small, we need bigger ones.", "Generators"),
        ("Our new generators need maintenance.", "SLA"),
        ("Hello, our generators need maintenance.", "SLA"),
        ("Can you repair our generators?", "SLA"),
        ("Our sites need generators.", "Generators"),
        ("Our factory needs generators for breakdowns.", "Generators"),
        ("We already have generators. What we need is maintenance.", "SLA"),
        ("We already have generators and need maintenance.", "SLA"),
        ("Please quote our new generators and maintenance.", "Generators SLA"),
        ("We must replace our generators after all these repairs.", "Generators"),
    ],
)
async def test_a_clear_need_counts_before_a_product_that_the_lead_already_has(message, products):
    assert await best_of_a_generator_vendor(message) == products.split()
