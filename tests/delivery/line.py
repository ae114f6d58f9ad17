"""Lines whose proposals are drafted at once, so that the gate and delivery are what runs."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from decimal import Decimal

from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.pricing import QuoteLine, totalled
from dealwright.contracts.proposal import Proposal, ProposalDrafted, seal
from dealwright.contracts.quotes import QuoteCommitted
from dealwright.contracts.research import LeadEnriched, Profile, ResearchCompleted
from dealwright.infra import embedded
from dealwright.runtime.agent import agent
from dealwright.runtime.service import Service
from tests.stack import address, started

DRAFTS, ACCOUNTS = {}, {}
"""By recipient, what a test wants in the proposal, and the account that research finds."""


def recipient(account=None, **draft):
    to = address()
    DRAFTS[to], ACCOUNTS[to] = draft, account
    return to


def a_quote(lines=1, currency="EUR", **line):
    """16 × 348.35 at 4% off and 22% tax, which is 6,527.81 for each line."""
    line = {"name": "Work boots", "quantity": 16, "unit_price": Decimal("348.35")} | line
    source = {"tax_bps": 2200, "price_version": 1, "price_as_of": datetime.now(UTC)}
    return totalled(
        currency, [QuoteLine(sku=f"B-{n}", **source, **line) for n in range(lines)], 400
    )


def drafted(run, kind):
    draft = {"kind": kind, "subject": "Your demo", "body": "Hello Ada,\n\nGladly."}
    proposal = Proposal(**draft | DRAFTS.get(run.request.email, {}))
    return ProposalDrafted(proposal=seal(proposal, run))


@agent()
async def research(run, step):
    found = ResearchCompleted(account=ACCOUNTS.get(run.request.email))
    return [found, LeadEnriched(profile=Profile())]


@agent()
async def strategist(run, step):
    kind = "follow_up" if run.line == "follow_up" else "answer"
    return [PlanMade(plan=Plan(confidence=1)), drafted(run, kind)]


@agent()
async def sales(run, step):
    return drafted(run, "quote")


@agent()
async def commit(run, step):
    return QuoteCommitted(hash=run.proposal.hash, number=f"Q-{run.id}")


BEFORE_DELIVERY = [
    "gateway",
    "dispatcher",
    "compliance",
    Service("research", agents=[research]),
    Service("strategist", agents=[strategist]),
    Service("quoting", agents=[sales, commit]),
]


@asynccontextmanager
async def line(settings_for, folder, services=("delivery",), **changes):
    """A stack with a broker of its own, for a module's tests to share."""
    broker = embedded.nats(folder)
    nats_url = await asyncio.to_thread(broker.__enter__)
    try:
        settings = await settings_for(nats_url=nats_url, **changes)
        async with started(settings, [*BEFORE_DELIVERY, *services]) as stack:
            yield stack
    finally:
        broker.__exit__(None, None, None)


async def automatic(stack, name=None, policy=None):
    team = await stack.team(name)
    if policy:
        await team.policy(policy)
    await team.mode("auto")
    return team


async def approved(team, id):
    await team.until(id, "needs_review")
    response = await team.review(id, "approve")
    assert response.is_success, response.text
    return id


async def names(team, id):
    return [event["name"] for event in await team.events(id)]


def link(mail, page):
    return re.search(rf"http\S+/{page}/\S+", mail.get_body().get_content())[0]
