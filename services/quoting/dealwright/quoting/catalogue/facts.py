"""What a record does to the fact that the catalogue holds. No I/O."""

from dataclasses import dataclass
from typing import Any

from dealwright.contracts.catalogue_records import (
    CatalogueRecord,
    CreditLimit,
    Price,
    Product,
    ShippingRule,
    Stock,
    TaxRate,
)
from dealwright.contracts.money import known_currency
from dealwright.quoting.catalogue.keys import (
    ANY,
    account_key,
    country_key,
    name_key,
    searchable,
)

Key = tuple[Any, ...]
Values = dict[str, Any]

_IN_LISTING = ("name", "aliases", "active", "withdrawn_on", "valid_from", "valid_until")


@dataclass(frozen=True)
class Table:
    """Its values have the names of their record's fields."""

    name: str
    key: tuple[str, ...]
    values: tuple[str, ...]
    amounts: tuple[str, ...] = ()
    """Those that are in the row's `currency`."""
    derived: tuple[str, ...] = ()


PRODUCTS = Table(
    "products",
    key=("sku",),
    values=(
        *("id", "name", "aliases", "cost", "currency"),
        *("tax_rate_bps", "tax_code", "active", "withdrawn_on"),
    ),
    amounts=("cost",),
    derived=("name_key", "search_text"),
)
PRICES = Table(
    "prices",
    key=("linked_by", "product", "account", "currency", "min_quantity"),
    values=("unit_price", "valid_from", "valid_until"),
)
STOCK = Table("stock", key=("linked_by", "product", "location"), values=("quantity",))
TABLES = {
    "product": PRODUCTS,
    "price": PRICES,
    "stock": STOCK,
    "tax_rate": Table("tax_rates", key=("country", "tax_code"), values=("rate_bps",)),
    "credit_limit": Table(
        "credit_limits",
        key=("account",),
        values=("limit", "balance", "currency", "on_hold"),
        amounts=("limit", "balance"),
    ),
    "shipping_rule": Table(
        "shipping_rules",
        key=("country",),
        values=("allowed", "fee", "free_from", "currency", "days"),
        amounts=("fee", "free_from"),
    ),
}
"""By the kind of record. Products come first, so that the others can link to them."""


def key_of(record: CatalogueRecord, product: Key, currency: str) -> Key:
    """`product` is the resolved link of a price or a stock level; `currency` is the tenant's."""
    match record:
        case Product():
            return (record.sku,)
        case Price():
            stated = known_currency(record.currency or currency)
            return *product, account_key(record.account), stated, record.min_quantity
        case Stock():
            return *product, name_key(record.location or ANY)
        case TaxRate():
            return country_key(record.country), name_key(record.tax_code or ANY)
        case CreditLimit():
            return (account_key(record.account),)
        case ShippingRule():
            return (country_key(record.country),)


def restated(record: CatalogueRecord, old: Values | None, currency: str) -> Values:
    """The fact after the record. What the record leaves out stays. Raises `ValueError`."""
    table = TABLES[record.kind]
    old = old or dict.fromkeys(table.values)
    stated = {f: getattr(record, f) for f in table.values if f in record.model_fields_set}
    new = old | stated
    if table.amounts:
        new["currency"] = _currency(table, old, stated, currency)
    if isinstance(record, Product):
        new["aliases"] = list(new["aliases"] or ())
        new["name_key"] = new["name"] and name_key(new["name"])
        new["search_text"] = searchable(" ".join([record.sku, new["name"] or "", *new["aliases"]]))
    return new


def changes_listing(table: Table, old: Values | None, new: Values) -> bool:
    """Whether it may change what is on sale, or what that is called. A new amount does not."""
    if table not in (PRODUCTS, PRICES):
        return False
    if old is None or (old.get("unit_price") is None) != (new.get("unit_price") is None):
        return True
    return any(old.get(name) != new.get(name) for name in _IN_LISTING)


def _currency(table: Table, old: Values, stated: Values, tenants: str) -> str | None:
    kept = [name for name in table.amounts if name not in stated and old[name] is not None]
    if not kept:
        has_amount = any(stated.get(name) is not None for name in table.amounts)
        return known_currency(stated.get("currency") or tenants) if has_amount else None
    stored: str = old["currency"]
    if stated.get("currency") not in (None, stored):
        raise ValueError(f"is in {stated['currency']}, but the stored {kept[0]} is in {stored}")
    return stored
