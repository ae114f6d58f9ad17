import re
import secrets

import pytest
from playwright.async_api import expect

from dealwright.contracts.delivery import DeliveryLost, MailRefused
from dealwright.contracts.lifecycle import AgentFailed
from dealwright.contracts.quotes import QuoteAccepted
from dealwright.contracts.research import LeadDisqualified
from dealwright.contracts.threads import ReplyReceived
from dealwright.infra.services import select
from dealwright.research.triage import disqualify
from dealwright.runtime.service import Service
from tests.browser.scenes import button, decide, opened, region
from tests.given import given, lead
from tests.notifier.steps import answered, drafted


@pytest.fixture
async def team(start):
    """On a stack without agents, so that a run stays as its events leave it."""
    decisions = Service("compliance", commands=select(["compliance"])[0].commands)
    roles = map(Service, ("research", "strategist", "delivery"))
    return await (await start(["gateway", "dispatcher", "notifier", decisions, *roles])).team()


async def happened(team, *events):
    """A run of these events, each appended as the service that may write it."""
    run = (team.tenant, secrets.token_hex(6))
    for event in events:
        run = await team.stack.context(event.WRITERS[0]).runs.append(run, [event], actor="someone")
    return run.id


def reply(name):
    return ReplyReceived(**dict(lead(name=name)))


async def test_what_is_not_a_review_has_its_own_actions(team, visit):
    failure = AgentFailed(agent="research", attempts=5, error="The graph is out of reach.")
    ids = [
        await happened(team, *drafted(name="Una Known"), DeliveryLost()),
        await happened(team, reply("Rae Plied")),
        await happened(team, lead(name="Fay Led"), failure),
        await happened(team, lead(name="Dis Missed"), LeadDisqualified(cause="spam")),
    ]
    page = await visit(team, "/inbox", role="reviewer")

    await decide(page, "Mark as sent", "m")
    await expect(opened(page)).to_have_text("Rae Plied")
    await decide(page, "Dismiss", "d")
    await expect(region(page, "What happened")).to_contain_text(failure.error)
    await decide(page, "Redrive", "g")
    await expect(region(page, "Queue")).to_contain_text("Nothing is waiting.")
    await page.get_by_label("Closed").click()
    await decide(page, "Reopen", "o")
    await expect(page.get_by_text("Reopened.", exact=True)).to_be_visible()

    runs = [await team.run(id) for id in ids]
    assert [run["outcome"] or run["status"] for run in runs] == [
        "sent",
        "handled",
        "working",
        "working",
    ]


async def test_an_opt_out_is_confirmed_and_a_complaint_is_reopened(team, visit):
    ids = []
    for message in ("Take me off your list.", "Cancel our order."):
        start = lead(message=message)
        ids.append(await happened(team, start, disqualify(given(start), (), known=False)))
    page = await visit(team, "/inbox", role="reviewer")

    await decide(page, "Opt out and dismiss", "d")
    await expect(region(page, "What happened")).to_contain_text("reads like a complaint")
    await decide(page, "Reopen", "o")
    await expect(page.get_by_text("Reopened.", exact=True)).to_be_visible()

    assert [(await team.run(id))["status"] for id in ids] == ["done", "working"]


async def test_a_refused_mail_waits_in_the_inbox_and_an_accepted_quote_says_so(team, visit):
    refused = await happened(team, *drafted(), MailRefused(code=550, answer="No such mailbox"))
    await happened(team, *answered(name="Will Buy"), QuoteAccepted(number="Q-1"))
    page = await visit(team, "/inbox", role="reviewer")
    await expect(region(page, "What happened")).to_contain_text("No such mailbox")
    await decide(page, "Dismiss", "d")
    await expect(region(page, "Queue")).to_contain_text("Nothing is waiting.")
    assert (await team.run(refused))["outcome"] == "refused"

    await page.get_by_role("link", name="Board").click()
    await region(page, "Done").get_by_role("link").filter(has_text="Accepted").click()
    await expect(page.get_by_role("heading", name="Will Buy")).to_be_visible()
    await expect(region(page, "Run").get_by_text("Accepted", exact=True)).to_have_count(2)


async def test_a_long_queue_is_paged_and_refills_as_runs_leave(team, visit):
    ids = [await happened(team, reply(f"Person{number:02}")) for number in range(60)]
    page = await visit(team, "/inbox", role="viewer")
    cards = region(page, "Queue").get_by_role("listitem")
    await expect(cards.last).to_contain_text("Person24")
    await expect(opened(page)).to_have_text("Person00")
    await expect(button(page, "Dismiss")).to_have_count(0)

    await team.review(ids[3], "dismiss")
    await expect(cards.last).to_contain_text("Person25")
    await button(page, "Show more").click()
    await expect(cards).to_have_count(50)

    await page.keyboard.press("/")
    await page.keyboard.type("person")
    await expect(cards).to_have_count(25)
    await page.keyboard.type("59")
    await expect(cards).to_have_text([re.compile("Person59")])
