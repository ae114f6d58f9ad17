"""From a thread's texts to an intent, or to the questions that stand in its way."""

import difflib
import heapq
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from dealwright.contracts.history import new_text
from dealwright.quoting.reader.basket import Basket, Item
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.layout import request_lines
from dealwright.quoting.reader.lexicon import Kind, Language, LanguageCode, language_of
from dealwright.quoting.reader.statements import statements

MAX_CHARACTERS = 50_000
MAX_LINES = 200
_MAX_STATEMENTS = 3 * MAX_LINES  # that name a product or a number; it bounds the work
_MAX_QUESTIONS = 10
_MAX_CANDIDATES = 8


@dataclass(frozen=True)
class Line:
    sku: str
    quantity: int


@dataclass(frozen=True)
class Question:
    code: str  # a key of `questions` in the language files
    candidates: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Reading:
    """An intent only if there are no questions; until then `lines` are those already clear."""

    lines: tuple[Line, ...]
    requested_discount_bps: int
    language: LanguageCode
    questions: tuple[Question, ...]


def read(text: str, index: Index, earlier: Sequence[str] | None = None) -> Reading:
    """Reads `text` as the latest of a thread, whose `earlier` texts come oldest first."""
    texts = [*(earlier or ()), text]
    if (length := max(map(len, texts))) > MAX_CHARACTERS:
        raise ValueError(f"A request may have {MAX_CHARACTERS:,} characters; this has {length:,}.")
    language = language_of("\n".join(map(new_text, texts)))
    basket = Basket(index)
    for each in texts:
        said = list(statements(request_lines(each, index, language), index, language))
        if is_too_long := sum(bool(s.product or s.number) for s in said) > _MAX_STATEMENTS:
            basket = Basket(index)
        else:
            basket.take(said)
    if is_too_long or sum(bool(item.product) for item in basket.items) > MAX_LINES:
        return Reading((), 0, language.code, (_question("too_many_lines", language, index),))

    lines = tuple(Line(i.sku, i.quantity) for i in basket.items if i.sku and i.quantity)
    unclear = [item for item in basket.items if not item.is_clear][:_MAX_QUESTIONS]
    questions = [_ask_about(item, language, index) for item in unclear]
    if not basket.items:
        questions.append(_question("nothing_requested", language, index))
    percent, *others = basket.discounts or {Decimal(0)}
    if others or percent is None or percent > 100:
        percent = Decimal(0)
        questions.append(_question("unclear_discount", language, index))
    return Reading(lines, int(percent * 100), language.code, tuple(dict.fromkeys(questions)))


def traceable(sku: str, quantity: int, texts: Iterable[str], index: Index) -> bool:
    """Whether the buyer named the product, and wrote the number or two that add or multiply to it.

    It checks a model's reading against invention, not against misunderstanding.
    """
    text = "\n".join(map(new_text, texts))
    tokens = [token for line in request_lines(text, index, language_of(text)) for token in line]
    numbers = Counter(t.value for t in tokens if t.kind == Kind.NUMBER and t.value)
    is_written = quantity in numbers or any(
        numbers[other] > (other == number)
        for number in numbers
        for other in (quantity - number, quantity / number)
    )
    return is_written and any(sku in t.skus and (t.sure or t.words) for t in tokens)


def _ask_about(item: Item, language: Language, index: Index) -> Question:
    numbers = ", ".join(f"{value:f}"[:12] for value in item.quantities[:4] if value is not None)
    product = item.product
    if product is None:
        if not numbers:
            return _question("unknown_product", language, index)
        return _question("unexplained_number", language, index, token=numbers)
    if not product.sure and not product.words:
        # Only letters, digits and hyphens are repeated, so that no mail client sees a link.
        code = re.sub("[^A-Z0-9]", "-", product.text.upper())[:24]
        return _question("unknown_code", language, index, _near(code, item.skus), code)
    if not product.sure or not item.skus:
        nouns = index.nouns.intersection(product.words)
        return _question("unknown_product", language, index, item.skus or index.having(nouns))
    if not item.sku:
        return _question("ambiguous", language, index, item.skus)
    if len(item.quantities) > 1:
        return _question("conflicting_quantity", language, index, item.skus, numbers)
    code = "unclear_quantity" if item.quantities else "no_quantity"
    return _question(code, language, index, item.skus)


def _near(code: str, family: set[str]) -> Iterable[str]:
    """All of a small family. In a large one the prefix says little, so the rest must be alike."""
    if len(family) <= _MAX_CANDIDATES:
        return family
    tails = {sku.upper().partition("-")[2]: sku for sku in heapq.nsmallest(500, family)}
    return [tails[tail] for tail in difflib.get_close_matches(code.partition("-")[2], tails)]


def _question(
    code: str, language: Language, index: Index, skus: Iterable[str] = (), token: str = ""
) -> Question:
    candidates = tuple(heapq.nsmallest(_MAX_CANDIDATES, skus))
    listed = [f"- {index.names[sku]} ({sku})" for sku in candidates]
    text = "\n".join([language.questions[code].format(token=token), *listed])
    return Question(code, candidates, text)
