"""A priced quote and its totals. Amounts are minor units; a unit price is an exact decimal.

Three figures are rounded, each once and by `money.rounded`: a line's amount, each tax rate's net
after the discount, and the tax on that. Everything else is a sum or a difference of those.
"""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from dealwright.contracts.money import WHOLE, UnitPrice, minor, share
from dealwright.contracts.values import Code, Value


class QuoteLine(Value):
    sku: Code
    name: Code
    quantity: int
    unit_price: UnitPrice
    amount: int = 0
    """Before discount and tax."""
    tax_bps: int = 0
    price_version: int
    price_as_of: datetime
    """When a source last stated this price, changed or not."""
    account_price: bool = False
    unit_cost: UnitPrice | None = None
    """Internal: it never goes to the buyer."""
    stock: int | None = None
    """With none, the catalogue does not say."""

    @property
    def covered(self) -> int:
        """How many of the quantity are not known to be missing."""
        return self.quantity if self.stock is None else max(0, min(self.stock, self.quantity))

    @property
    def short(self) -> bool:
        return self.covered < self.quantity


class ShippingTerms(Value):
    fee: int = 0
    free_from: int | None = None
    """The net that waives the fee."""
    tax_bps: int = 0
    days: int | None = None


class Tax(Value):
    rate_bps: int
    base: int
    amount: int


class Quote(Value):
    """Made by `totalled`: `net = subtotal - discount`, and `total = net + shipping + tax`."""

    currency: Code
    lines: tuple[QuoteLine, ...]
    discount_bps: int
    shipping_terms: ShippingTerms
    subtotal: int
    discount: int
    net: int
    shipping: int
    taxes: tuple[Tax, ...]
    """One for each rate above zero."""
    tax: int
    total: int

    @property
    def units(self) -> int:
        return sum(line.quantity for line in self.lines)

    @property
    def oldest_price(self) -> datetime:
        return min(line.price_as_of for line in self.lines)

    @property
    def margin_bps(self) -> int | None:
        """Of the net, rounded down, over the lines whose cost is known."""
        costs = [
            (line.amount, minor(line.unit_cost, self.currency, line.quantity))
            for line in self.lines
            if line.unit_cost is not None
        ]
        if not costs:
            return None
        amount, cost = map(sum, zip(*costs, strict=True))
        net = share(amount, WHOLE - self.discount_bps)
        return int((net - cost) * WHOLE // max(net, 1))


def totalled(
    currency: str,
    lines: Iterable[QuoteLine],
    discount_bps: int = 0,
    shipping_terms: ShippingTerms | None = None,
) -> Quote:
    if not 0 <= discount_bps <= WHOLE:
        raise ValueError(f"A discount is from 0 to {WHOLE} basis points, not {discount_bps}.")
    terms = shipping_terms or ShippingTerms()
    lines = tuple(
        line.model_copy(update={"amount": minor(line.unit_price, currency, line.quantity)})
        for line in lines
    )
    amounts = Counter[int]()
    for line in lines:
        amounts[line.tax_bps] += line.amount
    bases = Counter({rate: share(each, WHOLE - discount_bps) for rate, each in amounts.items()})
    subtotal, net = amounts.total(), bases.total()
    shipping = 0 if terms.free_from is not None and net >= terms.free_from else terms.fee
    bases[terms.tax_bps] += shipping
    taxes = tuple(
        Tax(rate_bps=rate, base=base, amount=share(base, rate))
        for rate, base in sorted(bases.items())
        if rate and base
    )
    tax = sum(each.amount for each in taxes)
    return Quote(
        currency=currency,
        lines=lines,
        discount_bps=discount_bps,
        shipping_terms=terms,
        subtotal=subtotal,
        discount=subtotal - net,
        net=net,
        shipping=shipping,
        taxes=taxes,
        tax=tax,
        total=net + shipping + tax,
    )
