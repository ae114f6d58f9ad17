"""From a thread's texts to an intent, or to the questions that stand in its way."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from dealwright.contracts.history import new_text
from dealwright.contracts.quotes import Question
from dealwright.contracts.requests import MAX_LINES, MAX_MESSAGE, Item
from dealwright.quoting.reader.basket import Basket
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.layout import request_lines
from dealwright.quoting.reader.lexicon import language_of
from dealwright.quoting.reader.questions import MAX_QUESTIONS, Asker
from dealwright.quoting.reader.statements import statements

_MAX_STATEMENTS = 3 * MAX_LINES  # about items; it bounds the work


class Reading(NamedTuple):
    """An intent only if there are no questions; until then `lines` are those already clear."""

    lines: tuple[Item, ...]
    requested_discount_bps: int
    language: str
    questions: tuple[Question, ...]
    settled: str = ""  # the `lines` in words, to go with the questions


def read(text: str, index: Index, earlier: Sequence[str] = ()) -> Reading:
    """Reads `text` as the latest of a thread, whose `earlier` texts come oldest first."""
    texts = [*earlier, text]
    if (length := max(map(len, texts))) > MAX_MESSAGE:
        raise ValueError(f"A request may have {MAX_MESSAGE:,} characters; this has {length:,}.")
    thread = "\n".join(map(new_text, texts))
    language = language_of(thread)
    basket, asker = Basket(index), Asker(index, language, thread)
    for each in texts:
        said = statements(request_lines(each, index, language), index, language)
        is_too_long = sum(len(s.drops or ()) or s.is_about_an_item for s in said) > _MAX_STATEMENTS
        if is_too_long:  # The buyer is asked for smaller parts, so the next text starts afresh.
            basket = Basket(index)
        else:
            basket.take(said)
    if is_too_long or sum(bool(item.product) for item in basket.items) > MAX_LINES:
        return Reading((), 0, language.code, (asker.ask("too_many_lines"),))

    lines = [Item(sku=i.sku, quantity=i.quantity) for i in basket.items if i.sku and i.quantity]
    unclear = [item for item in basket.items if not item.is_clear]
    questions = [asker.about(item) for item in unclear[:MAX_QUESTIONS]]
    if not basket.items:
        questions.append(asker.ask("nothing_requested"))
    percent, *others = basket.discounts or {Decimal(0)}
    if others or percent is None or percent > 100:
        percent = Decimal(0)
        questions.append(asker.ask("unclear_discount"))
    distinct, settled = tuple(dict.fromkeys(questions)), asker.settled(lines) if questions else ""
    return Reading(tuple(lines), int(percent * 100), language.code, distinct, settled)
