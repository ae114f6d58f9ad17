"""What the buyer is asked about a line that is not clear."""

import difflib
import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from babel.numbers import format_decimal

from dealwright.contracts.quotes import Question
from dealwright.contracts.requests import Item
from dealwright.quoting.reader.draft_item import DraftItem
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Language, normalise, respell

MAX_QUESTIONS = 10
_MAX_CANDIDATES = 8
_MAX_QUOTED_WORDS = 6
_PLAIN_WORD = re.compile(r"\b[^\W_]{1,24}\b")


@dataclass
class Asker:
    index: Index
    language: Language
    thread: str = ""  # what the buyer wrote

    def ask(self, code: str, skus: Iterable[str] = (), token: str = "") -> Question:
        """`code` is a key of `questions` in the language files."""
        candidates = tuple(heapq.nsmallest(_MAX_CANDIDATES, skus))
        listed = [f"- {self.index.names[sku]} ({sku})" for sku in candidates]
        text = "\n".join([self.language.questions[code].format(token=token), *listed])
        return Question(code=code, text=text, candidates=candidates)

    def about_code(self, code: str, family: set[str]) -> Question:
        # Only letters, digits and hyphens are repeated, so that no mail client sees a link.
        shown = re.sub("[^A-Z0-9]", "-", code.upper())[:24]
        problem = "withdrawn" if self.index.is_withdrawn(code) else "unknown_code"
        return self.ask(problem, _near(shown, family), shown)

    def about(self, item: DraftItem) -> Question:
        numbers = ", ".join(f"{n:f}"[:12] for n in item.quantities[:4] if n is not None)
        name = self._as_written(item.name)
        if (product := item.product) is None:
            if name:
                return self.ask("unknown_product", token=name)
            return self.ask("unexplained_number" if numbers else "unnamed_product", token=numbers)
        if not product.sure and not product.words:
            return self.about_code(product.text, item.skus)
        if not product.sure or not item.skus:
            nouns = self.index.nouns.intersection(product.words)
            return self.ask("unknown_product", item.skus or self.index.having(nouns), name)
        if not item.sku:
            return self.ask("ambiguous", item.skus, name)
        if len(item.quantities) > 1:
            return self.ask("conflicting_quantity", item.skus, numbers)
        problem = "unclear_quantity" if item.quantities else "no_quantity"
        return self.ask(problem, item.skus, item.sku)

    def settled(self, lines: Sequence[Item]) -> str:
        listed = [
            f"- {format_decimal(line.quantity, locale=self.language.code)} × "
            f"{self.index.names[line.sku]} ({line.sku})"
            for line in lines
        ]
        return "\n".join([self.language.settled, *listed]) if lines else ""

    def _as_written(self, name: str) -> str:
        """A few of the buyer's own words, without the punctuation that could make a link."""
        words = _PLAIN_WORD.findall(name)[:_MAX_QUOTED_WORDS]
        return " ".join(self._spellings.get(word, word) for word in words)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """By the reader's own spelling, which makes one word of "size 9" or "extra large"."""
        words = _PLAIN_WORD.findall(self.thread)
        phrases = dict.fromkeys([*words, *map(" ".join, pairwise(words))])
        return {respell(normalise(phrase)).lstrip("^"): phrase for phrase in phrases}


def _near(code: str, family: set[str]) -> Iterable[str]:
    """All of a small family. In a large one the prefix says little, so the rest must be alike."""
    if len(family) <= _MAX_CANDIDATES:
        return family
    tails = {sku.upper().partition("-")[2]: sku for sku in heapq.nsmallest(500, family)}
    return [tails[tail] for tail in difflib.get_close_matches(code.partition("-")[2], tails)]
