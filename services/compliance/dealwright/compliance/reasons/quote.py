"""Reasons in a quote."""

from decimal import Decimal

from dealwright.compliance.reasons.case import Case
from dealwright.contracts.money import format_amount, format_price, major
from dealwright.contracts.policy import ANY_CURRENCY
from dealwright.contracts.pricing import Quote
from dealwright.contracts.written import duration, percent


def quote_not_automatic(quote: Quote, case: Case) -> str | None:
    if (limit := case.policy.quotes.automatic_total) is None:
        return "Every quote is reviewed, since the policy has no limit for automatic ones."
    return _over(quote, limit, "limit for automatic quotes")


def total_over_limit(quote: Quote, case: Case) -> str | None:
    limit = case.policy.quotes.total_limit
    return None if limit is None else _over(quote, limit, "limit")


def low_margin(quote: Quote, case: Case) -> str | None:
    margin, floor = quote.margin_bps, case.policy.quotes.minimum_margin
    if margin is not None and margin < floor:
        return f"The margin is {percent(margin)}, under the floor of {percent(floor)}."
    return None


def unusual_size(quote: Quote, case: Case) -> str | None:
    usual = case.policy.quotes
    if len(quote.lines) > usual.unusual_lines:
        return f"It has {len(quote.lines)} lines; over {usual.unusual_lines} is unusual."
    if quote.units > usual.unusual_units:
        return f"It is for {quote.units:,} units; over {usual.unusual_units:,} is unusual."
    return None


def short_stock(quote: Quote, case: Case) -> str | None:
    short = [
        f"{each.sku} ({each.covered:,} of {each.quantity:,})" for each in quote.lines if each.short
    ]
    return f"Stock does not cover {', '.join(short)}." if short else None


def stale_prices(quote: Quote, case: Case) -> str | None:
    age = case.policy.quotes.maximum_price_age
    if age and case.now - quote.oldest_price > age:
        return f"A price dates from {quote.oldest_price:%Y-%m-%d}, over {duration(age)} ago."
    return None


RULES = (low_margin, total_over_limit, unusual_size, short_stock, stale_prices, quote_not_automatic)


def _over(quote: Quote, limits: dict[str, Decimal], name: str) -> str | None:
    currency = quote.currency
    limit = limits.get(currency, limits.get(ANY_CURRENCY))
    if limit is None:
        return f"The policy has no {name} in {currency}."
    if major(quote.total, currency) > limit:
        total = format_amount(quote.total, currency)
        return f"The total of {total} is over the {name}, {format_price(limit, currency)}."
    return None
