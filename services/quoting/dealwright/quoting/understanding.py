"""A request as an intent, or as the questions that stand in its way."""

import difflib
import heapq
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from dealwright.contracts.quotes import Intent, Question
from dealwright.contracts.requests import MAX_QUANTITY, Item, Request
from dealwright.quoting.reader import Index, read
from dealwright.quoting.reader.index import code_parts
from dealwright.quoting.reader.lexicon import Language, fold, language_of

_MAX_QUESTIONS = 10


class Unclear(NamedTuple):
    questions: tuple[Question, ...]
    language: str


def understand(request: Request, index: Index) -> Intent | Unclear:
    """Structured lines are not read, but their SKUs must be on sale like any other."""
    if request.lines:
        return _listed(request, index)
    reading = read(request.message, index, request.earlier)
    if reading.questions:
        return Unclear(tuple(Question(**vars(q)) for q in reading.questions), reading.language)
    return Intent(
        lines=tuple(Item(sku=line.sku, quantity=line.quantity) for line in reading.lines),
        requested_discount_bps=reading.requested_discount_bps or request.requested_discount_bps,
        language=reading.language,
    )


def _listed(request: Request, index: Index) -> Intent | Unclear:
    language = language_of(request.message)
    quantities = Counter[str]()
    for line in request.lines:
        quantities[_as_in_the_catalogue(line.sku, index)] += line.quantity
    unclear = (s for s, total in quantities.items() if s not in index.names or total > MAX_QUANTITY)
    if questions := [_ask(sku, index, language) for sku in islice(unclear, _MAX_QUESTIONS)]:
        return Unclear(tuple(questions), language.code)
    return Intent(
        lines=tuple(Item(sku=sku, quantity=quantity) for sku, quantity in quantities.items()),
        requested_discount_bps=request.requested_discount_bps,
        language=language.code,
    )


def _as_in_the_catalogue(sku: str, index: Index) -> str:
    fitting = index.codes.get(fold(sku), set())
    return min(fitting) if len(fitting) == 1 and sku not in index.names else sku


def _ask(sku: str, index: Index, language: Language) -> Question:
    shown = re.sub("[^A-Z0-9]", "-", sku.upper())[:24]  # No mail client may see a link in it.
    if sku in index.names:
        code, candidates = "unclear_quantity", [sku]
    else:
        family = index.families.get("".join(code_parts(fold(sku))[:1]), set())
        code, candidates = (
            "unknown_code",
            difflib.get_close_matches(shown, heapq.nsmallest(500, family)),
        )
    listed = (f"- {index.names[each]} ({each})" for each in candidates)
    text = "\n".join([language.questions[code].format(token=shown), *listed])
    return Question(code=code, text=text, candidates=tuple(candidates))
