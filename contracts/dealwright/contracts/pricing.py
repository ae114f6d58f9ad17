"""A priced quote. Amounts are integer minor units; a unit price is an exact decimal."""

from decimal import Decimal

from dealwright.contracts.values import Code, Value


class QuoteLine(Value):
    sku: Code
    name: Code
    quantity: int
    unit_price: Decimal
    price_version: int


class Quote(Value):
    currency: Code
    lines: tuple[QuoteLine, ...]
    total: int
