"""What a quote's PDF says, in the buyer's language. Costs and stock levels stay out of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from babel.dates import format_date
from babel.numbers import format_decimal

from dealwright.contracts.money import format_amount, format_price
from dealwright.contracts.playbook import Company
from dealwright.contracts.pricing import Quote, QuoteLine
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.quote_offer import format_rate, stock_warning, sum_rows
from dealwright.contracts.run import Run
from dealwright.delivery.words import words


class QuoteRow(NamedTuple):
    name: str
    sku: str
    warning: str
    figures: tuple[str, str, str, str]
    """Quantity, unit price, tax rate and amount."""


@dataclass(frozen=True)
class QuoteSheet:
    language: str
    say: Mapping[str, str]
    title: str
    company: Company
    buyer: Sequence[str]
    contact: Sequence[str]
    terms: Sequence[tuple[str, str]]
    rows: Sequence[QuoteRow]
    sums: Sequence[tuple[str, str]]
    note: str
    accept_link: str


def quote_sheet(
    run: Run, proposal: Proposal, quote: Quote, number: str, company: Company, accept_link: str
) -> QuoteSheet:
    language, say = proposal.language, words(proposal.language)
    terms = [(say["date"], format_date(run.updated_at.date(), "long", say["locale"]))]
    if proposal.valid_until:
        terms.append((say["valid_until"], format_date(proposal.valid_until, "long", say["locale"])))
    if (days := quote.shipping_terms.days) is not None:
        terms.append((say["shipping_time"], say["day" if days == 1 else "days"].format(days=days)))
    # The gate never checked the name that the buyer typed, so only the CRM's is printed.
    buyer = [run.account.name if run.account else "", proposal.to]
    contact = [proposal.sender.name, proposal.sender.email] if proposal.sender else []
    return QuoteSheet(
        language=language,
        say=say,
        title=f"{say['quote']} {number}",
        company=company,
        buyer=list(filter(None, buyer)),
        contact=list(filter(None, contact)),
        terms=terms,
        rows=[_row(line, quote.currency, language) for line in quote.lines],
        sums=[
            (label, format_amount(amount, quote.currency, language))
            for label, amount in sum_rows(quote, language)
        ],
        note=say["prices"].format(currency=quote.currency),
        accept_link=accept_link,
    )


def _row(line: QuoteLine, currency: str, language: str) -> QuoteRow:
    figures = (
        format_decimal(line.quantity, locale=language),
        format_price(line.unit_price, currency, language),
        format_rate(line.tax_bps, language),
        format_amount(line.amount, currency, language),
    )
    return QuoteRow(line.name, line.sku, stock_warning(line, language), figures)
