"""What a price list says of products, prices, stock and terms, on its way to the catalogue."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from dealwright.contracts.records import (
    AccountLink,
    Amount,
    BasisPoints,
    Count,
    Currency,
    Name,
    ProductLink,
    Record,
    SignedAmount,
)


class Product(Record):
    """Always keyed by SKU; its id only serves links. Prices and stock are records of their own."""

    kind: Literal["product"] = "product"
    sku: Name
    name: Name | None = None
    aliases: tuple[Name, ...] = ()
    cost: Amount | None = None
    currency: Currency | None = Field(default=None, description="Of the cost.")
    tax_rate_bps: BasisPoints | None = None
    tax_code: Name | None = None
    active: bool | None = Field(default=None, description="False withdraws it now.")
    withdrawn_on: date | None = None


class Price(Record):
    """Always keyed by product, account (none: the list price), currency and minimum quantity."""

    kind: Literal["price"] = "price"
    product: ProductLink
    account: AccountLink | None = None
    min_quantity: Annotated[int, Field(ge=1, lt=2**31)] = 1
    unit_price: Annotated[Amount, Field(gt=0)] | None = Field(description="Null removes the price.")
    currency: Currency | None = None
    valid_from: date | None = None
    valid_until: date | None = None


class Stock(Record):
    """Always keyed by product and location. An oversold product has a negative quantity."""

    kind: Literal["stock"] = "stock"
    product: ProductLink
    location: Name | None = None
    quantity: Annotated[int, Field(gt=-(2**31), lt=2**31)]


class TaxRate(Record):
    """Always keyed by a product's tax code and the buyer's country; none stands for any."""

    kind: Literal["tax_rate"] = "tax_rate"
    tax_code: Name | None = None
    country: Name | None = None
    rate_bps: BasisPoints


class CreditLimit(Record):
    """Always keyed by account."""

    kind: Literal["credit_limit"] = "credit_limit"
    account: AccountLink
    limit: Amount | None = None
    balance: SignedAmount | None = Field(default=None, description="What the account owes now.")
    currency: Currency | None = None
    on_hold: bool | None = None


class ShippingRule(Record):
    """Always keyed by the buyer's country; none stands for any."""

    kind: Literal["shipping_rule"] = "shipping_rule"
    country: Name | None = None
    allowed: bool | None = Field(default=None, description="False: nothing is shipped there.")
    fee: Amount | None = None
    free_from: Amount | None = Field(default=None, description="The net total that waives the fee.")
    currency: Currency | None = None
    days: Count | None = None


CatalogueRecord = Product | Price | Stock | TaxRate | CreditLimit | ShippingRule
