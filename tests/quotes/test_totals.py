from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.contracts.money import format_amount, format_price, major, minor
from dealwright.contracts.pricing import Quote, ShippingTerms, totalled
from tests.quotes.samples import line

EXPONENTS = {"JPY": 0, "EUR": 2, "KWD": 3}

quick = settings(derandomize=True, deadline=None, max_examples=60)
prices = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places),
    st.integers(1, 10**15 - 1),
    st.integers(0, 6),
)
rates = st.sampled_from([0, 100, 550, 2200])
lines = st.lists(
    st.builds(line, quantity=st.integers(1, 1_000_000), price=prices, tax_bps=rates),
    min_size=1,
    max_size=6,
)
discounts = st.integers(0, 10_000)


def test_tax_comes_after_the_discount():
    quote = totalled("EUR", [line(quantity=16, price="348.35", tax_bps=2200)], 400)
    assert (quote.net, quote.tax, quote.total) == (535066, 117715, 652781)


@pytest.mark.parametrize(
    ("currency", "price", "amount"),
    [("JPY", "2.5", 3), ("USD", "60.745", 6075), ("KWD", "0.0025", 3)],
)
def test_a_half_is_rounded_up(currency, price, amount):
    assert totalled(currency, [line(quantity=1, price=price)]).total == amount


def test_a_fine_unit_price_is_multiplied_before_it_is_rounded():
    assert totalled("USD", [line(quantity=1000, price="60.745")]).total == 6074500


@pytest.mark.parametrize("currency", EXPONENTS)
@quick
@given(lines=lines, discount=discounts, fee=st.integers(0, 10**6), fee_rate=rates)
def test_totals_equal_a_calculation_in_decimals(currency, lines, discount, fee, fee_rate):
    quote = totalled(currency, lines, discount, ShippingTerms(fee=fee, tax_bps=fee_rate))

    unit = Decimal(10) ** -EXPONENTS[currency]
    net = tax = 0
    with localcontext(prec=80, rounding=ROUND_HALF_UP):
        for rate in {fee_rate, *(each.tax_bps for each in lines)}:
            amounts = [
                (x.unit_price * x.quantity).quantize(unit) for x in lines if x.tax_bps == rate
            ]
            base = (sum(amounts, Decimal()) * (10_000 - discount) / 10_000).quantize(unit)
            net += base
            tax += ((base + fee * unit * (rate == fee_rate)) * rate / 10_000).quantize(unit)
        assert (quote.net * unit, quote.tax * unit) == (net, tax)
    assert quote.subtotal == sum(each.amount for each in quote.lines)
    assert quote.total == quote.subtotal - quote.discount + fee + quote.tax
    assert Quote.model_validate_json(quote.model_dump_json()) == quote


@quick
@given(st.sampled_from(list(EXPONENTS)), lines, discounts, discounts)
def test_more_discount_never_costs_more_whatever_the_order_of_lines(currency, lines, one, other):
    less, more = sorted([one, other])
    total = totalled(currency, lines, less).total
    assert 0 <= totalled(currency, lines, more).total <= total
    assert totalled(currency, lines[::-1], less).total == total


@quick
@given(st.sampled_from(list(EXPONENTS)), st.integers(-(10**29), 10**29))
def test_no_digit_is_lost_in_writing_or_reading_an_amount(currency, amount):
    assert minor(major(amount, currency), currency) == amount
    assert int("".join(filter(str.isdigit, format_amount(amount, currency, "tr")))) == abs(amount)


def test_amounts_are_written_as_the_buyer_writes_them():
    assert format_amount(652781, "EUR") == "€6,527.81"
    assert format_amount(652781, "TRY", "tr") == "₺6.527,81"
    assert format_amount(6528, "JPY") == "¥6,528"
    assert format_amount(6527810, "IQD") == "IQD\N{NO-BREAK SPACE}6,527.810"
    assert format_price(Decimal("60.7450"), "USD") == "$60.745"


def test_shipping_is_free_only_while_the_discounted_net_reaches_the_threshold():
    terms = ShippingTerms(fee=1500, free_from=46000)
    assert [totalled("EUR", [line()], bps, terms).shipping for bps in (0, 100)] == [0, 1500]


def test_the_margin_is_of_the_discounted_lines_whose_cost_is_known():
    known, unknown = line(price="50", unit_cost=Decimal(30)), line("VEST")
    assert totalled("EUR", [known, unknown], 2000).margin_bps == 2500
    assert totalled("EUR", [unknown]).margin_bps is None
    assert totalled("EUR", [known], 10_000).margin_bps < 0
