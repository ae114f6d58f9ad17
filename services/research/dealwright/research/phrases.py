"""Finding known phrases in what people type."""

import re
from collections.abc import Iterable, Mapping

from dealwright.contracts.words import comparable


class Phrases:
    """Finds whole phrases in `comparable` text, and says what each stands for.

    A phrase that ends in `*` takes any ending, as Turkish words need.
    """

    def __init__(self, meanings: Mapping[str, Iterable[str]]) -> None:
        self._patterns = {
            meaning: re.compile(rf"\b(?:{'|'.join(map(_pattern, phrases))})\b")
            for meaning, phrases in meanings.items()
        }
        self._any = re.compile("|".join(each.pattern for each in self._patterns.values()))

    def found_in(self, text: str) -> dict[str, list[str]]:
        """The distinct phrases found for each meaning, in the table's order of meanings."""
        if not self._any.search(text):
            return {}
        found = {meaning: each.findall(text) for meaning, each in self._patterns.items()}
        return {meaning: list(dict.fromkeys(each)) for meaning, each in found.items() if each}

    def first_in(self, *texts: str) -> str | None:
        """The first meaning in the first text that has one."""
        for text in texts:
            if found := self.found_in(comparable(text)):
                return next(iter(found))
        return None


def _pattern(phrase: str) -> str:
    return re.escape(comparable(phrase)) + (r"\w*" if phrase.endswith("*") else "")
