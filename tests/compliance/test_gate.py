from datetime import timedelta

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from dealwright.compliance.reasons import account, offer, origin, quote, text
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.research import Fact, Owner
from dealwright.contracts.results import MadeBy, Reason
from dealwright.contracts.reviews import CheckCompleted
from tests.compliance.cases import BYRNE, OLA, STRATEGIC, drafted, gated, line, quoted, reasons
from tests.given import NOW, given, lead

AUTOMATIC_QUOTES = "quotes: {automatic_total: 100000%s}"


def test_a_proposal_without_a_reason_is_cleared_for_its_hash_and_for_a_time():
    run = gated(drafted(1000))
    assert (run.clearance.hash, run.clearance.by) == (run.proposal.hash, None)
    assert run.clearance.expires_at == NOW + timedelta(days=3)
    assert run.due == ("delivery",)


def test_a_review_names_each_reason_and_goes_to_the_owner_first():
    review = gated(drafted(1800, research={"account": STRATEGIC})).review
    assert [(reason.code, reason.message) for reason in review.reasons] == [
        ("discount_over_limit", "18% off is over the limit of 10%."),
        ("strategic_account", "The CRM marks Byrne Freight, or its group, as strategic."),
    ]
    assert (review.role, review.assignee) == ("manager", OLA.email)
    assert NOW < review.remind_at < review.escalate_at < review.expires_at


@pytest.mark.parametrize(
    ("discount", "role"),
    [(1001, "reviewer"), (1500, "reviewer"), (1501, "manager"), (2500, "manager"), (2501, None)],
)
def test_a_larger_discount_needs_a_higher_role_until_nobody_may(discount, role):
    assert gated(drafted(discount)).review.role == role


def test_the_hard_ceiling_beats_every_limit():
    assert reasons(drafted(900), "discount_ceiling: 8%") == ["discount_over_ceiling"]


def test_a_segment_replaces_the_limit_and_a_product_only_lowers_it():
    run, large = drafted(2000, segment="large"), "discount_limits: {segments: {large: 20%%}%s}"
    assert reasons(run, large % "") == []
    assert reasons(run, large % ", products: {Routing: 5%}") == ["discount_over_limit"]
    assert reasons(run, "discount_limits: {products: {Routing: 25%}}") == ["discount_over_limit"]


def test_confidence_under_the_minimum_is_a_reason():
    assert reasons(drafted(confidence=0.6)) == []
    assert reasons(drafted(confidence=0.59)) == ["low_confidence"]


def test_only_a_colleagues_open_deal_is_a_reason():
    def deal_of(owner):
        return drafted(research={"facts": (Fact(id="f1", kind="open_deal", owner=owner),)})

    assert reasons(deal_of(OLA)) == []
    assert reasons(deal_of(Owner(id="005Z", name="Ola Berg"))) == ["open_opportunity"]
    assert reasons(deal_of(None)) == ["open_opportunity"]
    [unowned] = gated(deal_of(None)).review.reasons
    assert unowned.message.startswith("An opportunity with no named owner is open here")


@pytest.mark.parametrize("entry", ["001B", "BYRNE  freight", "byrne.example", "Byrne Holdings"])
@pytest.mark.parametrize("link", ["account", "claimed"])
def test_a_restricted_account_is_forbidden_by_any_name_even_when_only_claimed(entry, link):
    account = BYRNE.model_copy(update={"group": ("Byrne Holdings",)})
    run = drafted(start=lead(email="ada@home.example"), research={"account": None, link: account})
    review = gated(run, f"restricted_accounts: [{entry}]").review
    assert ([reason.code for reason in review.reasons], review.role) == (
        ["restricted_account"],
        None,
    )
    assert reasons(run, "restricted_accounts: [Byrne Foods, rne.example]") == []


def test_a_models_prose_is_a_reason_until_the_tenant_turns_that_off():
    assert reasons(drafted(model="local:small")) == ["model_prose"]
    assert reasons(drafted(model="local:small"), "review_model_prose: false") == []


def test_a_models_prose_around_a_quote_is_a_reason_too():
    run = quoted().model_copy(update={"made_by": {"manager": MadeBy(model="local:small")}})
    assert reasons(run, AUTOMATIC_QUOTES % "") == ["model_prose"]


def test_files_shadow_runs_and_review_mode_always_wait():
    assert reasons(drafted(start=lead("file"))) == ["from_file"]
    assert reasons(drafted(start=lead().model_copy(update={"shadow": True}))) == ["shadow_run"]
    assert reasons(drafted(), mode="review") == ["review_mode"]


def test_an_agents_concern_is_a_reason_and_an_unknown_one_needs_a_manager():
    def role_for(code):
        return gated(drafted(research={"concerns": (Reason(code=code),)})).review.role

    assert (role_for("unverified_account"), role_for("something_new")) == ("reviewer", "manager")


def test_the_gate_waits_for_each_check_and_the_policy_says_who_clears_its_findings():
    rules = "checks: [check_export, check_tone]", "cleared_by: {check_export: admin}"
    run = gated(drafted(), *rules)
    assert run.due == ("check_export", "check_tone")
    found = CheckCompleted(reasons=(Reason(code="review_mode", message="Embargoed."),))
    run = given(("check_tone", CheckCompleted()), ("check_export", found), run=run)
    review = gated(run, *rules).review
    assert review.reasons == (Reason(code="check_export", message="Embargoed."),)
    assert review.role == "admin"


@pytest.mark.parametrize(
    "words",
    [
        *(
            "20% off",
            "20 % off",
            "20 percent off",
            "20 per cent",
            "a 20-percent cut",
            "%20 indirim",
        ),
        *("yüzde 20", "YÜZDE 20", "yüzde yirmi", "twenty percent", "２０％", "2\u200b0%", "20\n%"),
        *(
            "110% sure",
            "10.5% off",
            "0.10%",
            "10%20",
            "half price",
            "Only $500",
            "500 €",
            "EUR 1,200.50",
        ),
        *("1.000 TL", "2k dollars", "₺300", "five hundred dollars", "US$5", "500 usd", "USD500"),
    ],
)
def test_a_figure_that_is_not_the_offers_is_forbidden(words):
    assert reasons(drafted(1000, says=f"Also: {words}.")) == ["text_disagrees"]
    assert gated(drafted(1000, subject=words)).review.role is None


@pytest.mark.parametrize(
    "words",
    [
        *(
            "That 10% holds",
            "10 percent",
            "%10",
            "yüzde 10",
            "10.0%",
            "30 minutes at 10.30",
            "Bu yüzden",
        ),
        *(
            "e.g. Node.js, v2.1",
            "Try 3 of them",
            "the 95th percentile",
            "Ekol Ltd.Şti.",
            "ada@byrne.example",
        ),
        *("Book at https://meet.example/vendor.", "(meet.example/vendor)", "ola@vendor.example"),
    ],
)
def test_ordinary_words_are_no_reason(words):
    assert reasons(drafted(1000, says=words)) == []


@pytest.mark.parametrize(
    "link",
    [
        *(
            "https://other.example/a%20b",
            "other.example",
            "www.other.xx",
            "OTHER.COM/x",
            "other。example",
        ),
        *("https://vendor.example.other.example", "https://vendor.example@other.example"),
        *(
            "https://other.example\\@vendor.example",
            "https://notvendor.example",
            "me@other.example",
        ),
        *("https://meet.example/someone-else", "http://[bad", "192.0.2.1/x", "...other.example"),
        *(
            "vendor.example/a,https://other.example",
            "ftp://other.example",
            "1.5/other.example",
            "a+other.example",
        ),
    ],
)
def test_a_link_outside_the_allowed_domains_is_a_reason(link):
    run = drafted(says=f"See https://docs.vendor.example/a?b=50%25 and {link} today.")
    assert reasons(run, "allowed_link_domains: [vendor.example]") == ["unknown_link"]


def test_the_policy_can_vouch_for_a_passage_but_not_for_its_figure_elsewhere():
    rule = "approved_passages: [99.9% uptime]"
    assert reasons(drafted(says="We keep 99.9%\nuptime."), rule) == []
    assert reasons(drafted(says="Take 99.9% off."), rule) == ["text_disagrees"]
    assert reasons(drafted(says="We keep 199.9% uptime."), rule) == ["text_disagrees"]


def test_a_discount_without_its_sentence_is_a_reason():
    assert reasons(drafted(1000, body="Hi Ada")) == ["offer_missing"]
    assert reasons(drafted(1000, body="Hi Ada", offer="")) == ["offer_missing"]


def test_a_forbidden_phrase_is_found_whatever_its_case_and_spacing_but_only_as_whole_words():
    rule = "forbidden_phrases: [risk free, garantili]"
    for words in ("RISK-FREE", "risk\n  free", "GARANTİLİ", "ri\u200bsk free"):
        assert reasons(drafted(says=words), rule) == ["forbidden_phrase"]
    assert reasons(drafted(says="A brisk freeze."), rule) == []


@settings(derandomize=True, max_examples=150, deadline=None)
@for_all(st.text(st.sampled_from("ab1.,%$@:/[ \n-İ²٣"), max_size=30))
def test_no_text_around_a_wrong_percentage_hides_it(noise):
    assert "text_disagrees" in reasons(drafted(1000, says=f"{noise} 50% off {noise}"))


def test_every_quote_is_reviewed_unless_the_policy_has_a_limit_in_its_currency():
    assert reasons(quoted()) == ["quote_not_automatic"]
    assert reasons(quoted(), "quotes: {automatic_total: 500}") == []
    assert reasons(quoted(), "quotes: {automatic_total: 499.99}") == ["quote_not_automatic"]
    assert reasons(quoted(), "quotes: {automatic_total: {USD: 900}}") == ["quote_not_automatic"]


@pytest.mark.parametrize(
    ("run", "rule", "code"),
    [
        (quoted(discount=2001), "", "discount_over_ceiling"),
        (quoted(line(unit_cost=51)), "", "low_margin"),
        (quoted(line(unit_cost=40), discount=500), ", minimum_margin: 20%", "low_margin"),
        (quoted(), ", total_limit: {EUR: 499}", "total_over_limit"),
        (quoted(line(quantity=1001)), "", "unusual_size"),
        (quoted(*(line(f"S{n}") for n in range(21))), "", "unusual_size"),
        (quoted(line(stock=9)), "", "short_stock"),
        (quoted(line(price_as_of=NOW - timedelta(31))), ", maximum_price_age: 30d", "stale_prices"),
        (quoted(says="That is €450.00 in all."), "", "text_disagrees"),
        (quoted(says="That is $500.00 in all."), "", "text_disagrees"),
    ],
)
def test_a_quote_has_reasons_of_its_own(run, rule, code):
    assert reasons(run, AUTOMATIC_QUOTES % rule) == [code]


def test_a_quote_at_its_limits_may_repeat_its_own_figures():
    run = quoted(
        line(quantity=1000, stock=1000, unit_cost=50), says="€50 each, 50,000.00 EUR in all."
    )
    assert reasons(run, AUTOMATIC_QUOTES % "") == []


@pytest.mark.parametrize("module", [account, offer, origin, quote, text])
def test_every_reason_is_in_its_modules_rules_and_in_cleared_by(module):
    written = vars(module).keys() & CLEARED_BY.keys() - {"second_look"}
    assert {rule.__name__ for rule in module.RULES} == written


def test_restricting_a_duplicate_record_restricts_the_account():
    run = drafted(research={"account": BYRNE.model_copy(update={"twins": ("001C",)})})
    assert reasons(run, "restricted_accounts: [001C]") == ["restricted_account"]
