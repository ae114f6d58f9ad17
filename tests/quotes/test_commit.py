import asyncio
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from dealwright.infra.services import SERVICES
from dealwright.quoting.commit import commit
from dealwright.quoting.service import service as quoting
from dealwright.runtime.broker import WORK
from tests.delivery.peers import Endpoint
from tests.quotes.samples import (
    POLICY,
    ask,
    customer,
    decide,
    open_shop,
    price,
    product,
    put,
    quote_of,
    reasons,
    stock,
)
from tests.stack import address, eventually, started


async def test_a_changed_price_needs_a_new_review_that_shows_the_difference(shop, mail_to):
    email = address()
    run = await ask(shop, email=email)
    await put(shop, price("BOOT-42", "48.50"))
    body = run["proposal"]["body"].replace("Hello,", "Dear Ada,")
    again = await decide(shop, run, "edit", discount_bps=1000, body=body)

    assert reasons(again)["price_changed"] == "BOOT-42 was €46.00, and is now €48.50."
    assert (again["committed"], await mail_to(email)) == (None, [])
    assert (again["previous_proposal"]["quote"]["net"], quote_of(again)["net"]) == (41400, 43650)
    old = await shop.review(run["id"], "approve", hash=again["previous_proposal"]["hash"])
    assert old.status_code == 409

    assert (await decide(shop, again))["committed"]["number"] == "Q-000001"
    [mail] = await mail_to(email)
    assert "Dear Ada," in mail["Text"] and "€48.50" in mail["Text"]


async def test_the_same_prices_again_and_stock_that_still_covers_need_no_new_review(shop):
    run = await ask(shop)
    await put(shop, price("BOOT-42", "46"), stock("BOOT-42", 10), price("VEST-L", "9"))
    assert (await decide(shop, run))["outcome"] == "sent"


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (stock("BOOT-42", 9), "stock_changed"),
        (price("BOOT-42", "40", account={"id": "A1"}), "price_changed"),
        ({"kind": "tax_rate", "rate_bps": 2100}, "terms_changed"),
    ],
)
async def test_what_the_buyer_would_notice_returns_the_quote_to_review(shop, record, code):
    run = await ask(shop, email=await customer(shop, "A1"))
    await put(shop, record)
    assert code in reasons(await decide(shop, run))


@pytest.mark.parametrize(
    "record",
    [
        product("BOOT-42", active=False),
        {"kind": "credit_limit", "account": {"id": "A1"}, "on_hold": True},
        {"kind": "shipping_rule", "allowed": False},
    ],
)
async def test_a_veto_that_comes_after_the_review_still_stands(shop, record):
    run = await ask(shop, email=await customer(shop, "A1"))
    await put(shop, record)
    run = await decide(shop, run)
    assert (run["outcome"], run["committed"]) == ("declined", None)


async def test_an_approval_lapses_with_the_authority_behind_it(shop):
    run = await ask(shop)
    await shop.mode("shadow")  # Holds the run before its commit.
    assert (await shop.review(run["id"], "edit", "reviewer", discount_bps=1000)).is_success
    await shop.until(run["id"], "waiting")
    await shop.policy(POLICY + "policy: {authority: {reviewer: 5%, manager: 20%}}")
    await shop.mode("review")
    run = await shop.until(run["id"])
    assert (run["committed"], run["review"]["role"]) == (None, "manager")


async def test_concurrent_commits_take_numbers_without_gaps_while_stock_is_imported(shop):
    await shop.policy(POLICY + "policy: {quotes: {automatic_total: 1000}}")
    await shop.mode("auto")
    imports = [put(shop, stock("BOOT-42", 100 + more)) for more in range(5)]
    runs = (await asyncio.gather(*(ask(shop) for _ in range(12)), *imports))[:12]
    numbers = sorted(run["committed"]["number"] for run in runs)
    assert numbers == [f"Q-{number:06}" for number in range(1, 13)]


async def test_a_kill_just_after_the_commit_gives_one_quote_and_one_webhook_id(start, mail_to):
    others = [name for name in SERVICES if name != "quoting"]
    before_commit = replace(quoting, agents=[each for each in quoting.agents if each != commit])
    async with Endpoint() as erp:
        stack = await start([*others, before_commit], ack_wait=1, erp_webhook=erp.hook("/erp"))
        settings, email = stack.settings.model_copy(update={"port": 0}), address()
        doomed = await asyncio.create_subprocess_exec(
            sys.executable,
            Path(__file__).with_name("dying_commit.py"),
            settings.model_dump_json(exclude_unset=True),
        )
        try:
            shop = await open_shop(await stack.team())
            run = await ask(shop, email=email)
            await shop.review(run["id"], "approve")
            assert await doomed.wait() == -signal.SIGKILL
        finally:
            if doomed.returncode is None:
                doomed.kill()

        async with started(settings, ["agent:commit"]):
            await eventually(lambda: _was_redelivered_and_acknowledged(stack))
            assert (await shop.until(run["id"]))["outcome"] == "sent"
            later = await decide(shop, await ask(shop))

    names = [event["name"] for event in await shop.events(run["id"])]
    assert (names.count("quote.committed"), len(await mail_to(email))) == (1, 1)
    assert later["committed"]["number"] == "Q-000002"
    ids = [id for id, payload in erp.verified("/erp") if payload["run"]["id"] == run["id"]]
    assert len(set(ids)) == 1


async def _was_redelivered_and_acknowledged(stack):
    info = await stack.context("gateway").nats.jetstream().consumer_info(WORK, "commit")
    return info.delivered.consumer_seq > 1 and not info.num_ack_pending
