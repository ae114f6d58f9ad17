"""A model's reading of a request, checked against the buyer's words and the rules' reading."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import Field

from dealwright.contracts.history import new_text
from dealwright.contracts.quotes import Intent, IntentRead, QuestionsRaised
from dealwright.contracts.requests import MAX_QUANTITY, Item, Request
from dealwright.contracts.results import Reason
from dealwright.contracts.written import percent
from dealwright.quoting.reader import Index
from dealwright.quoting.reader.layout import request_lines
from dealwright.quoting.reader.lexicon import Kind, language_of
from dealwright.quoting.reader.tokens import Token
from dealwright.quoting.understanding import Unclear
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task, Unsupported

_MAX_CANDIDATES = 100
_MAX_LINES = 40


class Wanted(Answer):
    sku: str = Field(max_length=100)
    quantity: int = Field(ge=1, le=MAX_QUANTITY)


class Order(Answer):
    lines: list[Wanted] = Field(max_length=_MAX_LINES)
    requested_discount_bps: int = Field(ge=0, le=10_000)
    clear: bool


@dataclass
class Interpreting(Task[Order, IntentRead | QuestionsRaised]):
    AGENT, PROMPT, ANSWER = "sales", "sales.v1", Order

    request: Request
    index: Index
    understood: Intent | Unclear
    """The rules' reading."""

    def by_rules(self) -> IntentRead | QuestionsRaised:
        read = self.understood
        if isinstance(read, Intent):
            return IntentRead(intent=read)
        return QuestionsRaised(
            questions=read.questions, requested_discount_bps=read.requested_discount_bps
        )

    def given(self) -> dict[str, Any] | None:
        """Half a request is worse than none, so a long one is left to the rules."""
        texts = self._texts()
        long_list = isinstance(self.understood, Intent) and len(self.understood.lines) > _MAX_LINES
        if self.request.lines or long_list or sum(map(len, texts)) > READ_CHARACTERS:
            return None
        skus = sorted({sku for token in _tokens(texts, self.index) for sku in token.skus})
        if not 0 < len(skus) <= _MAX_CANDIDATES:
            return None
        return {"catalogue": {sku: self.index.names[sku] for sku in skus}, "messages": texts}

    def accept(self, answer: Order) -> IntentRead | QuestionsRaised:
        rules = self.understood
        is_clear = answer.clear and answer.lines
        if isinstance(rules, Unclear):
            if not is_clear:
                return self.by_rules()
            asked = " ".join(rules.questions[0].text.split())
            doubt = f"Only a model could read it. The rules would ask: {asked}"
            return _unconfirmed(self._traced(answer), doubt)

        by_rules = f"The rules read {_summary(rules)}."
        if not is_clear:
            return _unconfirmed(rules, f"A model finds it unclear. {by_rules}")
        by_model = _summary(self._traced(answer))
        if by_model == _summary(rules):
            return self.by_rules()
        return _unconfirmed(rules, f"A model reads {by_model}. {by_rules}")

    def _traced(self, answer: Order) -> Intent:
        texts, skus = self._texts(), [line.sku for line in answer.lines]
        for line in answer.lines:
            if line.sku not in self.index.names:
                raise Unsupported(f"“{line.sku}” is not in the catalogue.")
            if skus.count(line.sku) > 1:
                raise Unsupported(f"{line.sku} is listed twice.")
            if not traceable(line.sku, line.quantity, texts, self.index):
                raise Unsupported(f"The buyer did not ask for {line.quantity} of {line.sku}.")
        discount = answer.requested_discount_bps or self.request.requested_discount_bps
        if discount not in self._discounts_written():
            raise Unsupported(f"The buyer did not ask for {percent(discount)} off.")
        return Intent(
            lines=tuple(Item(sku=line.sku, quantity=line.quantity) for line in answer.lines),
            requested_discount_bps=discount,
            language=self.understood.language,
        )

    def _discounts_written(self) -> set[Decimal | int]:
        numbers = re.findall(r"[0-9]+(?:[.,][0-9]+)?", " ".join(self._texts()))
        written = (Decimal(number.replace(",", ".")) * 100 for number in numbers)
        return {
            0,
            self.understood.requested_discount_bps,
            self.request.requested_discount_bps,
            *written,
        }

    def _texts(self) -> list[str]:
        return [new_text(text) for text in (*self.request.earlier, self.request.message)]


def traceable(sku: str, quantity: int, texts: Iterable[str], index: Index) -> bool:
    """Whether the buyer named the product, and wrote the number or two that add or multiply to it.

    It checks a model's reading against invention, not against misunderstanding.
    """
    tokens = _tokens(texts, index)
    numbers = Counter(t.value for t in tokens if t.kind == Kind.NUMBER and t.value)
    is_written = quantity in numbers or any(
        numbers[other] >= (2 if other == number else 1)
        for number in numbers
        for other in (quantity - number, quantity / number)
    )
    return is_written and any(sku in t.skus and (t.sure or t.words) for t in tokens)


def subject_concerns(request: Request, intent: Intent, index: Index) -> tuple[Reason, ...]:
    """A subject is too terse to quote from, but a product with a number in it must fit a line."""
    if not request.subject or request.earlier:
        return ()
    tokens = _tokens([request.subject], index)
    numbers = {token.value for token in tokens if token.kind == Kind.NUMBER}
    counted = {line.sku for line in intent.lines if line.quantity in numbers}
    products = [token for token in tokens if token.kind == Kind.PRODUCT and token.sure]
    if numbers and any(counted.isdisjoint(product.skus) for product in products):
        message = "The subject has a product or a quantity that the text does not ask for."
        return (Reason(code="subject_disagrees", message=message),)
    return ()


def _tokens(texts: Iterable[str], index: Index) -> list[Token]:
    text = "\n".join(map(new_text, texts))
    return [token for line in request_lines(text, index, language_of(text)) for token in line]


def _unconfirmed(intent: Intent, message: str) -> IntentRead:
    return IntentRead(intent=intent, concerns=(Reason(code="model_unconfirmed", message=message),))


def _summary(intent: Intent) -> str:
    lines = ", ".join(sorted(f"{line.sku} × {line.quantity:,}" for line in intent.lines))
    discount = intent.requested_discount_bps
    return lines + (f", asking for {percent(discount)} off" if discount else "")
