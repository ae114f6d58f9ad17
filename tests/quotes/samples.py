"""Quotes and runs for the rules' tests, and a small shop for those on real servers."""

from decimal import Decimal

from dealwright.contracts.pricing import QuoteLine, totalled
from dealwright.contracts.quotes import Intent, IntentRead, QuotePriced
from dealwright.contracts.requests import Item
from dealwright.contracts.research import ResearchCompleted
from tests.given import NOW, given, quote_request
from tests.stack import address

POLICY = """
company: {name: Harrow Workwear, postal_address: "1 Example Street, Leeds"}
playbook:
  quotes: {currency: EUR, tax: 20%, discounts: [{up_to: 5%}]}
"""


def line(sku="BOOT", quantity=10, price="46.00", **more):
    fields = {"name": sku.title(), "price_version": 1, "price_as_of": NOW} | more
    return QuoteLine(sku=sku, quantity=quantity, unit_price=Decimal(price), **fields)


def priced_run(*lines, requested=0, account=None):
    lines = lines or [line()]
    items = [Item(sku=each.sku, quantity=each.quantity) for each in lines]
    return given(
        quote_request(),
        ResearchCompleted(account=account),
        IntentRead(intent=Intent(lines=items, requested_discount_bps=requested)),
        QuotePriced(quote=totalled("EUR", lines)),
    )


def product(sku, name=None, **more):
    return {"kind": "product", "sku": sku, "name": name or sku.title()} | more


def price(sku, amount, **more):
    return {"kind": "price", "product": {"sku": sku}, "unit_price": amount} | more


def stock(sku, quantity, **more):
    return {"kind": "stock", "product": {"sku": sku}, "quantity": quantity} | more


async def put(team, *records, **more):
    """Gives each record's outcome, or why it was refused."""
    stored = await team.ok("POST", "/v1/records", json={"records": records} | more)
    return [result["cause"] or result["outcome"] for result in stored["results"]]


async def open_shop(team):
    await team.policy(POLICY)
    await put(
        team,
        product("BOOT-42", "Work Boots Size 42", cost="30"),
        product("VEST-L", "Hi-Vis Vest Large"),
        price("BOOT-42", "46.00"),
        price("VEST-L", "4.90"),
        stock("BOOT-42", 100),
    )
    return team


async def customer(team, id, name=None, **more):
    """Adds an account, and gives an address that is verified for it."""
    email = address()
    account = {"id": id, "name": name or f"{id} Ltd", "domains": [email.partition("@")[2]]}
    await put(team, {"kind": "account"} | account | more)
    return email


async def ask(team, text="Please quote 10 x BOOT-42.", **fields):
    return await team.until(await team.quote(text=text, **fields))


async def decide(team, run, action="approve", **fields):
    response = await team.review(run["id"], action, **fields)
    assert response.is_success, response.text
    return await team.until(run["id"])


def quote_of(run):
    assert run["proposal"], (run["outcome_note"], run["failures"])
    return run["proposal"]["quote"]


def unit_prices(run):
    return [each["unit_price"] for each in quote_of(run)["lines"]]


def reasons(run):
    return {reason["code"]: reason["message"] for reason in run["review"]["reasons"]}
