from datetime import date
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from dealwright.gateway.files import notation
from tests.files.reading import records, refusals


def price_list(*cells, header="Price"):
    return f"SKU;{header}\n" + "\n".join(f"P{n};{cell}" for n, cell in enumerate(cells))


def prices(*cells, **hints):
    return [str(price.unit_price) for price in records(price_list(*cells), "price", **hints)]


def deals(*cells, header="Close Date"):
    return f"Deal Name;{header}\n" + "\n".join(f"D{n};{cell}" for n, cell in enumerate(cells))


def test_a_column_settles_its_ambiguous_numbers():
    assert prices("1.234", "4.90") == ["1.234", "4.90"]
    assert prices("1.234", "4,90") == ["1234", "4.90"]


def test_a_number_that_its_column_does_not_settle_is_refused_with_both_readings():
    assert refusals(price_list("1.234", "5")) == {
        2: 'Price: "1.234" could be 1.234 (--decimal point) or 1234 (--decimal comma), '
        "and its column does not settle which"
    }
    assert prices("1.234", decimal="comma") == ["1234"]


def test_a_column_that_mixes_marks_settles_nothing():
    assert list(refusals(price_list("4.90", "4,90", "1,234"))) == [4]


@pytest.mark.parametrize("cell", ["NaN", "#DIV/0!", "about 5", "5k", "1,2,3", "-4", "(4)", "1e99"])
def test_what_is_no_price_is_refused(cell):
    assert list(refusals(price_list(cell))) == [2]


def test_a_currency_sign_is_read_and_must_agree_with_the_column():
    found = records(price_list("€4.90", "5 TL", "USD 1'200.50"), "price")
    assert [price.currency for price in found] == ["EUR", "TRY", "USD"]
    assert "is in GBP" in refusals(price_list("£4", header="Price (EUR)"))[2]


def test_a_count_has_thousands_and_no_fractions():
    found = records(price_list("1,000", "20", header="Stock"))
    assert [stock.quantity for stock in found] == [1000, 20]
    assert records(price_list("1.500", header="Stock"))[0].quantity == 1500
    assert "whole number" in refusals(price_list("2.5", header="Stock"))[2]


@pytest.mark.parametrize("cells", [("20", "0.5"), ("0.2", "0.005"), ("%20", "0,5 %")])
def test_a_column_settles_whether_rates_are_fractions(cells):
    found = records(price_list(*cells, header="VAT"), kind="products")
    assert [product.tax_rate_bps for product in found] == [2000, 50]


def test_a_column_settles_its_ambiguous_dates():
    assert records(deals("02/03/24", "02/23/26"))[0].closes_on == date(2024, 2, 3)
    assert records(deals("02/03/24", "23/02/26"))[0].closes_on == date(2024, 3, 2)


def test_another_column_settles_dates_when_their_own_cannot():
    file = deals("02/03/24;02/23/26 08:55 PM", header="Close Date;Modified")
    assert records(file)[0].closes_on == date(2024, 2, 3)


def test_a_date_that_nothing_settles_is_refused_with_the_fix():
    assert "2024-03-02 (--dates day-first)" in refusals(deals("02/03/24"))[2]
    assert records(deals("02/03/24"), dates="day-first")[0].closes_on == date(2024, 3, 2)


@pytest.mark.parametrize(
    "cell",
    ["2026-03-04T09:30:00.000Z", "04.03.2026", "2026/3/4", "4 Mar 2026", "March 4, 2026", "46085"],
)
def test_a_date_with_one_reading_needs_no_settling(cell):
    assert records(deals(cell))[0].closes_on == date(2026, 3, 4)


@settings(derandomize=True, max_examples=150)
@given(st.decimals(0, 10**9, places=3), st.sampled_from(["en", "tr", "fr", "en_IN"]))
def test_a_number_written_in_any_locale_reads_back_exactly(value, locale):
    readings, _ = notation.figure(format_decimal(value, locale=locale))
    assert readings["comma" if locale in ("tr", "fr") else "point"] == Decimal(value)
