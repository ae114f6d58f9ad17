"""The passage of a mail that states a quote. Code renders it, so it agrees with the totals."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from dealwright.contracts.money import WHOLE, format_amount, format_price
from dealwright.contracts.pricing import Quote, QuoteLine, totalled
from dealwright.contracts.problems import Invalid
from dealwright.contracts.proposal import Proposal

_WORDS = {
    "en": {
        "locale": "en_GB",
        "line": "- {quantity} × {name} ({sku}) at {price}: {amount}",
        "short": "Only {stock} in stock at present.",
        "none": "Out of stock at present.",
        "subtotal": "Subtotal",
        "discount": "Discount ({rate})",
        "shipping": "Shipping",
        "tax": "Tax ({rate})",
        "total": "Total",
        "days": "Delivery takes {days}.",
        "valid": "This quote is valid until {day}.",
        "less": "You asked about a discount: the figures above are the best I can offer.",
    },
    "tr": {
        "locale": "tr",
        "line": "- {quantity} × {name} ({sku}), birim fiyatı {price}: {amount}",
        "short": "Şu anda stokta yalnızca {stock} adet var.",
        "none": "Şu anda stokta yok.",
        "subtotal": "Ara toplam",
        "discount": "İndirim ({rate})",
        "shipping": "Kargo",
        "tax": "KDV ({rate})",
        "total": "Genel toplam",
        "days": "Teslimat süresi: {days}.",
        "valid": "Bu teklif {day} tarihine kadar geçerlidir.",
        "less": "İndirim talebinizi değerlendirdik: sunabileceğimiz en iyi fiyatlar yukarıdadır.",
    },
}


def format_rate(bps: int, language: str) -> str:
    """750 as `7.5%`, or in Turkish `%7,5`."""
    return format_percent(Decimal(bps) / WHOLE, locale=language, decimal_quantization=False)


def offer_passage(quote: Quote, valid_until: date | None, language: str, asked_bps: int = 0) -> str:
    """Every sentence that depends on the figures is here, so that an edit renews it with them."""
    language = language if language in _WORDS else "en"
    words, terms = _WORDS[language], []
    if quote.shipping_terms.days is not None:
        days = format_unit(quote.shipping_terms.days, "duration-day", locale=language)
        terms.append(words["days"].format(days=days))
    if valid_until:
        terms.append(words["valid"].format(day=format_date(valid_until, "long", words["locale"])))
    sums = [
        f"{label}: {format_amount(amount, quote.currency, language)}"
        for label, amount in sum_rows(quote, language)
    ]
    regret = [words["less"]] if quote.discount_bps < asked_bps else []
    parts = _lines(quote, language), sums, terms, regret
    return "\n\n".join("\n".join(part) for part in parts if part)


def sum_rows(quote: Quote, language: str) -> list[tuple[str, int]]:
    """The labelled amounts under the lines, down to the total."""
    words, steps = _WORDS[language], []
    if quote.discount_bps:
        rate = format_rate(quote.discount_bps, language)
        steps.append((words["discount"].format(rate=rate), -quote.discount))
    if quote.shipping:
        steps.append((words["shipping"], quote.shipping))
    for tax in quote.taxes:
        steps.append((words["tax"].format(rate=format_rate(tax.rate_bps, language)), tax.amount))
    total = (words["total"], quote.total)
    return [(words["subtotal"], quote.subtotal), *steps, total] if steps else [total]


def at_discount(proposal: Proposal, discount_bps: int, asked_bps: int = 0) -> Proposal:
    """The same quote at another discount, in its totals and its body. It must be sealed again."""
    if not (old := proposal.quote):
        raise Invalid("This proposal has no quote to discount.")
    if proposal.offer not in proposal.body:
        raise Invalid("Leave the lines and totals in the body as they are: code renews them.")
    quote = totalled(old.currency, old.lines, discount_bps, old.shipping_terms)
    offer = offer_passage(quote, proposal.valid_until, proposal.language, asked_bps)
    body = proposal.body.replace(proposal.offer, offer)
    changes = {"quote": quote, "discount_bps": discount_bps, "offer": offer, "body": body}
    return proposal.model_copy(update=changes)


def stock_warning(line: QuoteLine, language: str) -> str:
    """What the buyer is told of a shortfall. Empty where stock covers the line."""
    if not line.short:
        return ""
    stock = format_decimal(line.covered, locale=language)
    return _WORDS[language]["short" if line.covered else "none"].format(stock=stock)


def _lines(quote: Quote, language: str) -> Iterator[str]:
    words = _WORDS[language]
    for line in quote.lines:
        yield words["line"].format(
            quantity=format_decimal(line.quantity, locale=language),
            name=line.name,
            sku=line.sku,
            price=format_price(line.unit_price, quote.currency, language),
            amount=format_amount(line.amount, quote.currency, language),
        )
        if line.short:
            yield f"  {stock_warning(line, language)}"
