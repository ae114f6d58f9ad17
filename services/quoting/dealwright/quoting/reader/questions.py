"""What the buyer is asked about a line that is not clear."""

import difflib
import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from babel.numbers import format_decimal

from dealwright.contracts.quotes import Question
from dealwright.contracts.requests import Item
from dealwright.quoting.reader.draft_item import DraftItem
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Language, normalise, respell, trait
from dealwright.quoting.reader.own_words import may_carry_a_message

MAX_QUESTIONS = 10
_MAX_CANDIDATES = 8
_MAX_QUOTED_WORDS = 6
_WORD_IN_CODE = re.compile(r"[a-z]{4,}|dot|www|\d{7,}")
_PLAIN_WORD = re.compile(r"\b[^\W_]{1,24}\b")


@dataclass
class Asker:
    index: Index
    language: Language
    thread: str = ""  # what the buyer wrote
    _repeated: list[str] = field(default_factory=list)  # the foreign words in this mail so far

    def ask(self, code: str, skus: Iterable[str] = (), token: str = "") -> Question:
        """`code` is a key of `questions` in the language files."""
        candidates = tuple(heapq.nsmallest(_MAX_CANDIDATES, skus))
        listed = [f"- {self.index.names[sku]} ({sku})" for sku in candidates]
        text = "\n".join([self.language.questions[code].format(token=token), *listed])
        return Question(code=code, text=text, candidates=candidates)

    def about_code(self, code: str, family: set[str]) -> Question:
        # Only letters, digits and hyphens are repeated, so that no mail client sees a link.
        shown = re.sub("[^A-Z0-9]", "-", code.upper())[:24]
        if self.index.is_withdrawn(code):
            return self.ask("withdrawn", _near(shown, family), shown)
        if not self._may_repeat(_WORD_IN_CODE.findall(shown.lower())):
            return self.ask("unnamed_product", _near(shown, family))
        return self.ask("unknown_code", _near(shown, family), shown)

    def about(self, item: DraftItem) -> Question:
        numbers = ", ".join(f"{n:f}"[:12] for n in item.quantities[:4] if n is not None)
        if item.is_unclear_drop or item.is_reference:
            return self.ask("unseen_lines" if item.is_reference else "unclear_drop")
        if (product := item.product) is None:
            if item.name or not numbers:
                return self._by_name("unknown_product", item.name)
            return self.ask("unexplained_number", token=numbers)
        if not product.sure and not product.words:
            return self.about_code(product.text, item.skus)
        if not product.sure or not item.skus:
            nouns = self.index.nouns.intersection(product.words)
            return self._by_name(
                "unknown_product", item.name, item.skus or self.index.having(nouns)
            )
        if not item.sku:
            return self._by_name("ambiguous", item.name, item.skus)
        if len(item.quantities) > 1:
            return self.ask("conflicting_quantity", item.skus, numbers)
        problem = "unclear_quantity" if item.quantities or item.doubted else "no_quantity"
        return self.ask(problem, item.skus, item.sku)

    def settled(self, lines: Sequence[Item]) -> str:
        listed = [
            f"- {format_decimal(line.quantity, locale=self.language.code)} × "
            f"{self.index.names[line.sku]} ({line.sku})"
            for line in lines
        ]
        return "\n".join([self.language.settled, *listed]) if lines else ""

    def _by_name(self, code: str, name: str, skus: Iterable[str] = ()) -> Question:
        """In a few of the buyer's own words, without the punctuation that could make a link."""
        words = _PLAIN_WORD.findall(name)[:_MAX_QUOTED_WORDS]
        if not words or not self._may_repeat(words):
            return self.ask("unnamed_product", skus)
        return self.ask(code, skus, " ".join(self._spellings.get(word, word) for word in words))

    def _may_repeat(self, words: list[str]) -> bool:
        """The bound is on the whole mail, as a message could be spread over its questions."""
        foreign = [word for word in words if not self._is_ours(word)]
        if may_carry_a_message(self._repeated + foreign):
            return False
        self._repeated += foreign
        return True

    def _is_ours(self, word: str) -> bool:
        is_trait = trait(word) and (word.isalpha() or len(word) <= 3)
        return bool(is_trait or self.index.known(word, self.language) or self.index.family(word))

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
