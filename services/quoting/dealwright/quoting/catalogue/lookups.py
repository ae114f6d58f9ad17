"""What a quote reads from the catalogue. The account is always the one that research verified."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from dealwright.contracts.research import Account
from dealwright.quoting.catalogue.keys import ANY, account_keys, country_key
from dealwright.quoting.catalogue.tables import keep_to_indexes
from dealwright.quoting.prices import PriceRow, TaxRates
from dealwright.quoting.terms import CreditRow, ShippingRow
from dealwright.runtime.database import Connection, Database

_AS_PRICING = """
    SET LOCAL ROLE dealwright_pricing;
    SET LOCAL transaction_read_only = on;
    SET LOCAL statement_timeout = '5s'
"""
# OFFSET 0 keeps each a look-up by its whole key, whatever the planner knows of the tables.
_PRICES = """
    SELECT wanted.sku, name, cost, cost_currency, tax_rate_bps, tax_code,
           (SELECT sum(quantity) FROM stock WHERE linked_by = 'sku' AND product = wanted.sku) stock,
           account, currency, min_quantity, unit_price, version, as_of
    FROM unnest($1::text[]) AS wanted (sku), unnest($2::text[]) AS buyer (key),
         LATERAL (SELECT * FROM products_on_sale WHERE sku = wanted.sku OFFSET 0) AS item,
         LATERAL (SELECT * FROM prices_in_force
                  WHERE sku = wanted.sku AND account = buyer.key OFFSET 0) AS price
"""
# A country's own rates come last, and so replace the defaults.
_TAX_RATES = """
    SELECT tax_code, rate_bps FROM tax_rates WHERE country IN ('', $1) ORDER BY country
"""
_CREDIT = """
    SELECT "limit", balance, currency, on_hold FROM credit_limits WHERE account = ANY($1)
"""
_SHIPPING = "SELECT country, allowed, fee, free_from, currency, days FROM shipping_rules"


@asynccontextmanager
async def read_only(db: Database, tenant: str) -> AsyncIterator[Connection]:
    """A transaction that can read prices and nothing else, for a limited time."""
    async with db.transaction(tenant) as connection:
        await connection.execute(_AS_PRICING)
        await keep_to_indexes(connection)
        yield connection


async def prices(
    connection: Connection, skus: Iterable[str], account: Account | None
) -> list[PriceRow]:
    rows = await connection.fetch(_PRICES, list(skus), [ANY, *account_keys(account)])
    return [PriceRow(**row) for row in rows]


async def tax_rates(connection: Connection, account: Account | None, default: int) -> TaxRates:
    rows = await connection.fetch(_TAX_RATES, _country(account))
    return {ANY: default} | {row["tax_code"]: row["rate_bps"] for row in rows}


async def credit_limits(connection: Connection, account: Account | None) -> list[CreditRow]:
    # A hold under a name that two accounts share stops both: a person then sees it.
    rows = await connection.fetch(_CREDIT, account_keys(account, shared_too=True))
    return [CreditRow(**row) for row in rows]


async def shipping_rule(connection: Connection, account: Account | None) -> ShippingRow | None:
    """The country's rule, or else the default. A tenant without any rules ships for nothing."""
    rules = {row["country"]: ShippingRow(*row[1:]) for row in await connection.fetch(_SHIPPING)}
    return rules.get(_country(account), rules.get(ANY)) if rules else ShippingRow()


def _country(account: Account | None) -> str:
    return country_key(account.country if account else None)
