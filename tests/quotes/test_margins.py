from decimal import Decimal

import pytest

from dealwright.contracts.requests import Item
from dealwright.quoting.prices import ANY, PriceRow, price
from tests.given import NOW


@pytest.mark.parametrize(
    ("cost", "currency", "margin_bps", "concerns"),
    [
        (Decimal(8), "EUR", 2000, []),
        (None, None, None, []),
        (Decimal(8), "USD", None, ["low_margin"]),
    ],
)
def test_a_cost_in_another_currency_reaches_a_person(cost, currency, margin_bps, concerns):
    row = PriceRow("A", "Apron", cost, currency, 0, None, None, "", "EUR", 1, Decimal(10), 1, NOW)

    priced = price([Item(sku="A", quantity=3)], [row], {ANY: 0}, "EUR")

    assert priced.quote.margin_bps == margin_bps
    assert [concern.code for concern in priced.concerns] == concerns
