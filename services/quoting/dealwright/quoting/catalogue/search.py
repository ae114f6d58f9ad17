"""A person's search of the products on sale."""

from dealwright.contracts.access import Principal
from dealwright.contracts.catalogue import ListedProduct, ProductsFound, SearchProducts
from dealwright.quoting.catalogue.keys import searchable
from dealwright.runtime.context import Context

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


async def search_products(
    command: SearchProducts, who: Principal, context: Context
) -> ProductsFound:
    currency = (await context.tenants.get(who.tenant)).playbook.quotes.currency
    words = searchable(command.words.replace("\0", " ")).split()
    rows = await context.db.fetch(who.tenant, _SEARCH, words, command.limit, currency)
    return ProductsFound(products=tuple(ListedProduct(**row) for row in rows))
