"""Rows that speak of the same thing, where letting the last one win would be a silent misread."""

from collections.abc import Iterator
from decimal import Decimal

from cachetools import LRUCache

from dealwright.contracts.catalogue_records import Price
from dealwright.contracts.records import Record
from dealwright.gateway.files.rows import TypedRow

PRICES_REMEMBERED = 5000


class RecentPrices:
    """Two prices for one thing mean that the column which tells them apart was not understood."""

    def __init__(self) -> None:
        self._seen: LRUCache[object, tuple[Decimal | None, int]] = LRUCache(PRICES_REMEMBERED)

    def check(self, records: list[Record], line: int) -> None:
        for price in (record for record in records if isinstance(record, Price)):
            key = price.product, price.account, price.currency, price.min_quantity
            amount, first_line = self._seen.setdefault(key, (price.unit_price, line))
            if amount != price.unit_price:
                raise ValueError(
                    f"gives another price than line {first_line} for the same product; if a column "
                    "tells them apart, --map it to min_quantity, account.name or currency"
                )


def one_row_a_deal(rows: Iterator[TypedRow]) -> Iterator[TypedRow]:
    """A report of deals with their products repeats each deal, once for each product."""
    earlier = next(rows, None)
    if earlier is None:
        return
    for row in rows:
        id, products = earlier.values.get("id"), earlier.values.get("products")
        if id and products and row.values.get("id") == id and not row.faults:
            together = products + (row.values.get("products") or [])
            row.values["products"] = list(dict.fromkeys(together))
            earlier.skipped = "joined to the next row, which is the same deal"
        yield earlier
        earlier = row
    yield earlier
