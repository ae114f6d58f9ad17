"""The join, the discount, and what counts as a change."""

from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from dealwright.contracts.delivery import DeliveryLost
from dealwright.contracts.pricing import ShippingTerms, totalled
from dealwright.contracts.problems import Invalid
from dealwright.contracts.quote_offer import at_discount
from dealwright.contracts.quotes import (
    CreditChecked,
    ErpNotified,
    QuoteAccepted,
    QuoteCommitted,
    QuoteDeclined,
    ShippingChecked,
)
from dealwright.contracts.research import Account
from dealwright.contracts.results import Reason
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.changes import changes
from dealwright.quoting.drafting import propose
from dealwright.quoting.terms import CreditRow, ShippingRow, check_credit, check_shipping
from tests.given import NOW, given
from tests.quotes.samples import line, priced_run

TODAY = NOW.date()
quick = settings(derandomize=True, deadline=None, max_examples=80)
vetoes = st.none() | st.just(Reason(code="veto", message="No."))
credits = st.builds(CreditChecked, available=st.none() | st.integers(0, 90_000), veto=vetoes)
shippings = st.builds(
    ShippingChecked, terms=st.builds(ShippingTerms, fee=st.integers(0, 9000)), veto=vetoes
)


def tenant(*discounts):
    return Tenant(id="acme", playbook={"quotes": {"discounts": discounts}})


def proposal(run, *discounts):
    run = given(CreditChecked(), ShippingChecked(), run=run)
    return propose(run, tenant(*discounts), TODAY).proposal


@quick
@for_all(credits, shippings, st.data())
def test_findings_join_alike_in_any_order_and_under_redelivery(credit, shipping, data):
    again = data.draw(st.lists(st.sampled_from([credit, shipping]), max_size=3))
    arrivals = data.draw(st.permutations([credit, shipping, *again]))
    run, in_order = given(*arrivals, run=priced_run()), given(credit, shipping, run=priced_run())

    assert "manager" not in given(arrivals[0], run=priced_run()).due
    assert run.due == ("manager",)
    assert propose(run, tenant(), TODAY) == propose(in_order, tenant(), TODAY)


@quick
@for_all(st.lists(credits, min_size=1, max_size=3), st.lists(shippings, min_size=1, max_size=3))
def test_a_veto_stands_whatever_is_found_after_it(credits, shippings):
    result = propose(given(*credits, *shippings, run=priced_run()), tenant(), TODAY)
    limit, total = credits[-1].available, 46_000 + shippings[-1].terms.fee
    refused = any(each.veto for each in credits + shippings) or (
        limit is not None and total > limit
    )
    assert isinstance(result, QuoteDeclined) == refused


@quick
@for_all(st.integers(0, 10_000))
def test_a_requested_discount_is_only_a_request(requested):
    run = priced_run(requested=requested)
    assert proposal(run).discount_bps == 0
    assert proposal(run, {"up_to": "5%"}).quote.discount_bps == min(requested, 500)


@pytest.mark.parametrize(
    ("quantity", "customer", "expected"), [(10, False, 0), (10, True, 800), (50, False, 300)]
)
def test_the_best_discount_that_fits_is_granted(quantity, customer, expected):
    run = priced_run(
        line(quantity=quantity),
        requested=800 * (quantity < 50),
        account=Account(id="A", customer=customer),
    )
    loyalty = {"up_to": "10%", "customers_only": True}
    volume = {"up_to": "3%", "from_units": 50, "unasked": True}
    assert proposal(run, loyalty, volume).discount_bps == expected


def test_another_discount_changes_the_totals_and_the_body_together():
    draft = proposal(priced_run(line(quantity=16, price="348.35", tax_bps=2200)))
    lowered = at_discount(draft, 400)
    assert lowered.quote.total == 652781
    assert "Total: €6,527.81" in lowered.body and "6,799.79" not in lowered.body
    assert at_discount(lowered, 0) == draft
    with pytest.raises(Invalid):
        at_discount(draft.model_copy(update={"body": "Total: €1"}), 400)


def test_credit_and_shipping_never_mix_currencies():
    credit = check_credit(totalled("EUR", [line()]), [CreditRow(Decimal(1), currency="USD")])
    shipping = check_shipping("EUR", ShippingRow(fee=Decimal(9), currency="USD"), 0)
    assert (credit.veto, credit.available, shipping.terms.fee) == (None, None, 0)
    codes = [concern.code for concern in credit.concerns + shipping.concerns]
    assert codes == ["credit_unchecked", "shipping_unpriced"]


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [
        (line(stock=100), line(stock=10), []),
        (line(stock=100), line(stock=9), ["stock_changed"]),
        (line(stock=None), line(stock=0), ["stock_changed"]),
        (line(stock=4), line(stock=4), []),
        (line(stock=4), line(stock=3), ["stock_changed"]),
        (line(), line(price="45", price_version=2), ["price_changed"]),
        (line(), line(price_version=3), ["price_changed"]),
        (line(), line(price_as_of=NOW + timedelta(1)), []),
        (line(), line(tax_bps=100), ["terms_changed"]),
    ],
)
def test_an_approval_stands_until_the_buyer_would_get_something_else(then, now, expected):
    found = changes(proposal(priced_run(then)), totalled("EUR", [now]), ShippingChecked(), TODAY)
    assert [reason.code for reason in found] == expected


def test_a_new_shipping_fee_or_a_lapsed_validity_is_a_change():
    approved, fee = proposal(priced_run()), ShippingChecked(terms=ShippingTerms(fee=900))
    found = changes(approved, approved.quote, fee, TODAY + timedelta(31))
    assert [reason.message for reason in found] == [
        "Shipping was free, and is now €9.00 plus 0% tax.",
        "The approved quote was only valid until 2027-02-03.",
    ]


@pytest.mark.parametrize("meanwhile", [[], [ErpNotified()]])
def test_a_second_commit_gives_the_erp_a_turn_of_its_own(meanwhile):
    first = given(QuoteCommitted(hash="a", number="Q-1"), *meanwhile, run=priced_run())
    second = given(QuoteCommitted(hash="b", number="Q-2", replaces="Q-1"), run=first)
    assert "erp" in second.due and second.round == first.round + 1


def test_an_accepted_quote_has_arrived_so_nobody_is_asked_to_resend_it():
    run = given(DeliveryLost(), QuoteAccepted(number="Q-1"), run=priced_run())
    assert (run.outcome, run.attention) == ("sent", None)


@pytest.mark.parametrize(("requested", "regrets"), [(0, False), (500, False), (800, True)])
def test_a_quote_greets_the_buyer_and_regrets_only_a_discount_that_falls_short(requested, regrets):
    body = proposal(priced_run(requested=requested), {"up_to": "5%"}).body
    assert body.startswith("Hello Ada,\n")
    assert ("the best I can offer" in body) == regrets
