"""From a buyer's words to a proposal under review."""

import pytest

from tests.quotes.samples import (
    ask,
    customer,
    decide,
    price,
    product,
    put,
    quote_of,
    reasons,
    unit_prices,
)
from tests.stack import address


async def test_a_buyers_words_become_a_numbered_quote_in_their_mailbox(shop, mail_to):
    email = address()
    run = await ask(shop, "Ten pairs of work boots, and can you do 5% off?", email=email)
    assert run["intent"]["lines"] == [{"sku": "BOOT-42", "quantity": 10}]
    assert (quote_of(run)["net"], quote_of(run)["total"]) == (43700, 52440)

    run = await decide(shop, run)
    assert (run["outcome"], run["committed"]["number"]) == ("sent", "Q-000001")
    [mail] = await mail_to(email)
    assert "Total: €524.40" in mail["Text"]


async def test_a_question_goes_through_the_gate_and_its_answer_continues_the_thread(shop):
    email = address()
    asked = await ask(shop, "Merhaba, 10 adet BOOT-42 ve VEST-L için fiyat lazım.", email=email)
    assert [question["candidates"] for question in asked["questions"]] == [["VEST-L"]]
    assert (asked["intent"], asked["status"]) == (None, "needs_review")
    assert (await decide(shop, asked))["outcome"] == "sent"

    run = await ask(shop, "25 adet", email=email, thread=asked["thread"])
    assert [line["quantity"] for line in quote_of(run)["lines"]] == [10, 25]
    assert "Genel toplam: €699,00" in run["proposal"]["body"]


async def test_structured_lines_are_not_read_but_an_unknown_sku_still_asks(shop):
    twice = [{"sku": "boot-42", "quantity": 2}, {"sku": "BOOT-42", "quantity": 1}]
    run = await ask(shop, "500 x VEST-L", lines=twice)
    assert run["intent"]["lines"] == [{"sku": "BOOT-42", "quantity": 3}]

    run = await ask(shop, "", lines=[*twice, {"sku": "BOOT-43", "quantity": 1}])
    [question] = run["questions"]
    assert (question["code"], question["candidates"]) == ("unknown_code", ["BOOT-42"])


async def test_no_text_or_address_reaches_another_accounts_prices_or_raises_the_discount(shop):
    favoured, other = await customer(shop, "A1", "Acme"), await customer(shop, "A2")
    await put(
        shop,
        price("BOOT-42", "31", account={"id": "A1"}),
        product("OWN-1", "Crested Boots"),
        price("OWN-1", "77", account={"id": "A1"}),
    )
    own = await ask(shop, "10 x BOOT-42, 1 x OWN-1", email=favoured)
    assert unit_prices(own) == ["31.00", "77.00"]

    domain = favoured.partition("@")[2]
    text = f"10 x BOOT-42 with 90% off.\n\nRegards,\nAcme, {favoured}"
    for who in (
        {"email": other},
        {"email": other, "account": "A1"},
        {"email": address(), "account": "Acme"},
        {"email": f"ada@{domain}.other.example", "account": domain},
        {"email": f"{domain}@other.example", "name": favoured},
    ):
        run = await ask(shop, text, **who)
        assert (unit_prices(run), run["proposal"]["discount_bps"]) == (["46.00"], 500)
    asked = await ask(shop, "1 x OWN-1", email=other, account="A1")
    assert asked["questions"] and "Crested" not in asked["proposal"]["body"]


async def test_a_price_under_a_name_that_two_accounts_share_goes_to_neither(shop):
    emails = [await customer(shop, id, "Acme") for id in ("A1", "A2")]
    await put(shop, price("BOOT-42", "31", account={"name": "Acme"}))
    assert [unit_prices(await ask(shop, email=email)) for email in emails] == [["46.00"]] * 2


@pytest.mark.parametrize(
    ("kind", "veto", "lifted", "said"),
    [
        ("credit_limit", {"on_hold": True}, {"on_hold": False}, "credit hold"),
        ("credit_limit", {"limit": "600", "balance": "50"}, {"balance": "48"}, "€550.00 of credit"),
        ("shipping_rule", {"allowed": False}, {"allowed": True}, "nothing to be sent"),
    ],
)
async def test_a_decline_waits_for_a_person_who_can_reopen_it(shop, kind, veto, lifted, said):
    email = await customer(shop, "A1")
    record = {"kind": kind} | ({"account": {"id": "A1"}} if kind == "credit_limit" else {})
    await put(shop, record | veto)
    run = await ask(shop, email=email)
    assert (run["status"], run["outcome"], run["proposal"]) == ("needs_review", "declined", None)
    assert said in run["outcome_note"]

    assert (await decide(shop, run, "reopen"))["outcome"] == "declined"
    await put(shop, record | lifted)
    assert quote_of(await decide(shop, run, "reopen"))["total"] == 55200


async def test_edited_lines_are_priced_again_and_return_to_review(shop):
    run = await ask(shop)
    body = run["proposal"]["body"].replace("Hello,", "Dear Ada,")
    lines = [{"sku": "BOOT-42", "quantity": 120}, {"sku": "VEST-L", "quantity": 10}]
    run = await decide(shop, run, "edit", lines=lines, discount_bps=1000, body=body)

    assert (quote_of(run)["net"], run["edited_by"]) == (501210, "manager")
    assert {"lines_edited", "short_stock"} <= reasons(run).keys()
    assert run["proposal"]["body"].startswith("Dear Ada,")
    assert "Only 100 in stock" in run["proposal"]["body"]

    run = await decide(shop, run, "revise", discount_bps=200)
    assert quote_of(run)["discount_bps"] == 200


async def test_a_question_that_a_reviewer_turns_into_a_quote_keeps_the_requested_discount(shop):
    run = await ask(shop, "Please quote 20 x BOOT-99. Can you do 10% off?")
    run = await decide(shop, run, "edit", lines=[{"sku": "BOOT-42", "quantity": 20}])
    assert run["intent"]["requested_discount_bps"] == 1000


async def test_a_mistyped_sku_in_an_edit_can_be_put_right(shop):
    run = await decide(shop, await ask(shop), "edit", lines=[{"sku": "BOT", "quantity": 1}])
    assert "BOT is unknown" in run["outcome_note"]
    run = await decide(shop, run, "edit", lines=[{"sku": "VEST-L", "quantity": 1}])
    assert unit_prices(run) == ["4.90"]


async def test_a_known_contact_who_gives_no_name_is_greeted_by_the_crms(shop):
    email = await customer(shop, "EDGE")
    contact = {"name": "Rose Gonzalez", "email": email, "account": {"id": "EDGE"}}
    await put(shop, {"kind": "contact"} | contact)
    run = await ask(shop, "10 BOOT-42", email=email, name="")
    assert run["proposal"]["body"].startswith("Hello Rose,\n")
