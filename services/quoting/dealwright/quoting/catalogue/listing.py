"""The products on sale: as the reader's index, and for a person's search."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from cachetools import LRUCache

from dealwright.contracts.access import Principal
from dealwright.contracts.catalogue import ListedProduct, ProductsFound, SearchProducts
from dealwright.contracts.research import Account
from dealwright.quoting.catalogue.keys import ANY, account_keys, searchable
from dealwright.quoting.catalogue.tables import keep_to_indexes
from dealwright.quoting.reader import Index
from dealwright.runtime.context import Context

_CACHED_INDEXES = 32

# An account shares the list's index unless some product is priced for it alone.
_EDITION = """
    SELECT (now() AT TIME ZONE 'UTC')::date, coalesce((SELECT listing FROM catalogues), 0),
           ARRAY(SELECT DISTINCT account FROM prices_in_force AS own
                 WHERE account <> '' AND account = ANY($1) AND NOT EXISTS (
                     SELECT FROM prices_in_force WHERE sku = own.sku AND account = '' OFFSET 0)
                 ORDER BY account)
"""
_LISTED = """
    SELECT sku, name, aliases FROM products_on_sale AS item WHERE EXISTS (
        SELECT FROM prices_in_force WHERE sku = item.sku AND account = ANY($1) OFFSET 0)
"""
_SEARCH = """
    SELECT sku, name, unit_price, currency,
           (SELECT sum(quantity) FROM stock WHERE linked_by = 'sku' AND product = sku) AS stock
    FROM (SELECT sku, name FROM products_on_sale AS item
          WHERE 0 < ALL(SELECT strpos(search_text, word) FROM unnest($1::text[]) AS word)
            AND EXISTS (SELECT FROM prices_in_force WHERE sku = item.sku OFFSET 0)
          ORDER BY sku LIMIT $2) AS found
    LEFT JOIN LATERAL (
        SELECT unit_price, currency FROM prices_in_force
        WHERE sku = found.sku AND account = '' AND min_quantity = 1
        ORDER BY currency <> $3, currency LIMIT 1) AS price ON true
    ORDER BY sku
"""


class _Listed(NamedTuple):
    sku: str
    name: str
    aliases: Sequence[str]


@dataclass
class _Cached:
    building: asyncio.Lock = field(default_factory=asyncio.Lock)
    index: Index | None = None
    edition: tuple[date, int] = (date.min, 0)


@asynccontextmanager
async def _indexes(_: Context) -> AsyncIterator[LRUCache[tuple[str, ...], _Cached]]:
    yield LRUCache(_CACHED_INDEXES)


async def index_for(context: Context, tenant: str, account: Account | None) -> Index:
    """What this buyer can be quoted today. Runs that wait for a build share the next one."""
    async with context.db.transaction(tenant) as connection:
        await keep_to_indexes(connection)
        [(day, version, accounts)] = await connection.fetch(_EDITION, account_keys(account))
    cached = (await context.resource(_indexes)).setdefault((tenant, *accounts), _Cached())
    async with cached.building:
        if cached.index is None or cached.edition < (day, version):
            async with context.db.transaction(tenant) as connection:
                [(day, version, _)] = await connection.fetch(_EDITION, [])
                rows = await connection.fetch(_LISTED, [ANY, *accounts])
            cached.index = await asyncio.to_thread(Index, (_Listed(*row) for row in rows))
            cached.edition = day, version
        return cached.index


async def search_products(
    command: SearchProducts, who: Principal, context: Context
) -> ProductsFound:
    currency = (await context.tenants.get(who.tenant)).playbook.quotes.currency
    words = searchable(command.words.replace("\0", " ")).split()
    async with context.db.transaction(who.tenant) as connection:
        rows = await connection.fetch(_SEARCH, words, command.limit, currency)
    return ProductsFound(products=tuple(ListedProduct(**row) for row in rows))
