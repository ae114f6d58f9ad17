"""A request as an intent, or as the questions that stand in its way."""

from collections import Counter
from typing import NamedTuple

from dealwright.contracts.quotes import Intent, Question
from dealwright.contracts.requests import MAX_QUANTITY, Item, Request
from dealwright.quoting.reader import Index, read
from dealwright.quoting.reader.lexicon import language_of, normalise
from dealwright.quoting.reader.questions import MAX_QUESTIONS, Asker


class Unclear(NamedTuple):
    questions: tuple[Question, ...]
    language: str
    settled: str
    """The passage that lists the lines that are clear, if any are."""
    requested_discount_bps: int


def understand(request: Request, index: Index) -> Intent | Unclear:
    """Structured lines are not read, but their SKUs must be on sale like any other."""
    if request.lines:
        return _listed(request, index)
    reading = read(request.message, index, request.earlier)
    discount = reading.requested_discount_bps or request.requested_discount_bps
    if reading.questions:
        return Unclear(reading.questions, reading.language, reading.settled, discount)
    return Intent(lines=reading.lines, requested_discount_bps=discount, language=reading.language)


def _listed(request: Request, index: Index) -> Intent | Unclear:
    language = language_of(request.message)
    quantities = Counter[str]()
    for line in request.lines:
        quantities[_as_in_the_catalogue(line.sku, index)] += line.quantity
    unclear = [sku for sku, n in quantities.items() if sku not in index.names or n > MAX_QUANTITY]
    lines = tuple(Item(sku=sku, quantity=n) for sku, n in quantities.items() if sku not in unclear)
    if unclear:
        asker = Asker(index, language)
        questions = tuple(_ask(sku, asker) for sku in unclear[:MAX_QUESTIONS])
        return Unclear(
            questions, language.code, asker.settled(lines), request.requested_discount_bps
        )
    return Intent(
        lines=lines,
        requested_discount_bps=request.requested_discount_bps,
        language=language.code,
    )


def _as_in_the_catalogue(sku: str, index: Index) -> str:
    fitting = index.coded(normalise(sku))
    return min(fitting) if len(fitting) == 1 and sku not in index.names else sku


def _ask(sku: str, asker: Asker) -> Question:
    if sku in asker.index.names:
        return asker.ask("unclear_quantity", [sku], sku)
    return asker.about_code(normalise(sku), asker.index.family(normalise(sku)))
