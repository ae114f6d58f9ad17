"""A lead's direct question, which no pitch answers."""

from functools import partial
from types import SimpleNamespace

import pytest

from dealwright.contracts.threads import FollowUpStarted
from dealwright.runtime.embeddings import embed
from dealwright.runtime.settings import Settings
from dealwright.strategist.advice import Advice
from dealwright.strategist.matching import match_products
from tests.given import given, lead
from tests.strategist.test_answers import TODAY, tenant

TENANT = tenant()


async def planned(start, vendor=TENANT):
    run = given(start)
    embedded = partial(embed, SimpleNamespace(settings=Settings()))
    matches = await match_products(run, vendor, embedded)
    return Advice(run, vendor.playbook, matches, TODAY).by_rules()


QUESTIONS = {
    "and only a quote can state a price, so offer to send one": [
        "What does it cost?",
        "How much?",
        "how much is it",
        "Please send your prices.",
        "Send me your price list.",
        "Could we see a demo, and what would it cost?",
        "Can you tell me the cost of Routing?",
        "Fiyat alabilir miyim?",
    ],
    "so add one to the mail": [
        "Does your route planning work offline?",
        "Can you tell me if Routing works offline?",
        "Want to know if Routing works offline",
        "How long does it take to set up Routing?",
    ],
}


@pytest.mark.parametrize(("advice", "question"), [(a, q) for a in QUESTIONS for q in QUESTIONS[a]])
async def test_a_direct_question_holds_the_mail_and_is_quoted_to_the_reviewer(advice, question):
    made = await planned(lead(message=f"We need route planning. {question}"))

    assert "Routing" in made.plan.products
    assert made.plan.unanswered
    assert [each.message for each in made.concerns] == [
        f"The playbook has no answer to “{question}”, {advice}."
    ]


@pytest.mark.parametrize(
    ("message", "held"),
    [
        ("Your route planning broke down again.", True),
        ("The route planning that we bought from you doesn't work.", True),
        ("Route planning is off again and nobody called back.", True),
        ("Our route planning broke down. Could we see your product?", False),
    ],
)
async def test_trouble_with_what_we_sold_gets_no_confident_pitch(message, held):
    made = await planned(lead(message=message))
    assert (made.plan.confidence < 0.6) is held
    assert any("trouble" in each.message for each in made.concerns) is held


@pytest.mark.parametrize(
    "sentence", ["Can you help?", "When could we talk?", "Is there a trial?", "Fuel prices are up."]
)
async def test_what_the_mail_does_answer_holds_nothing(sentence):
    made = await planned(lead(message=f"We need route planning. {sentence}"))
    assert (made.plan.unanswered, made.concerns) == (False, ())


async def test_trouble_needs_a_review_even_with_no_products_in_the_playbook():
    made = await planned(lead(message="Your driver was rude."), tenant(products=[], plays=[]))
    assert ["trouble" in each.message for each in made.concerns] == [True]


async def test_trouble_does_not_hide_the_question():
    made = await planned(lead(message="Your driver was rude. What does it cost?"))
    assert ["What does it cost?" in each.message for each in made.concerns] == [False, True]


async def test_whether_we_sell_something_is_answered_only_by_a_clear_match():
    asked = ("Do you sell route planning?", "Do you sell delivery vans?")
    assert [(await planned(lead(message=each))).plan.unanswered for each in asked] == [False, True]


@pytest.mark.parametrize(
    ("message", "products"),
    [
        ("We need Routing, dashboards and a trial.", {"Routing", "Analytics"}),
        ("We need reporting and dispatch.", {"Routing", "Analytics"}),
        ("We need Routing, not dashboards.", {"Routing"}),
        ("We already have route planning, we only need dashboards.", {"Analytics"}),
        ("We don't need route planning but we do need dashboards.", {"Analytics"}),
        ("We need dashboards as we already have route planning.", {"Analytics"}),
        ("We don't need route planning, dispatch or dashboards.", set()),
        ("We get route planning from another supplier, so we are all set.", set()),
        ("We need dashboards for finance and dispatch.", {"Analytics"}),
        ("We are looking for dashboards and dispatch.", {"Routing", "Analytics"}),
        ("We need route planning, thanks.", {"Routing"}),
    ],
)
async def test_each_need_in_a_sentence_picks_its_product(message, products):
    assert set((await planned(lead(message=message))).plan.products) == products


async def test_the_question_does_not_hold_the_follow_ups_too():
    first = lead(message="We need route planning. What does it cost?")
    made = await planned(FollowUpStarted(request=first.request, source=first.source, number=1))
    assert (made.plan.unanswered, made.concerns) == (False, ())
