"""The catalogue, arranged for finding products by code and by the words of their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Protocol

from dealwright.quoting.reader.lexicon import LANGUAGES, Kind, Language, fold, respell

_WORD = re.compile(r"\d+\.\d+|[a-z0-9]+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:e?si|su|[iu]|es|(?<!s)s|e)$")


class Product(Protocol):
    @property
    def sku(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> Sequence[str]: ...


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The form in which "gloves" meets "glove", and "yeleği" meets "yelek"."""
    return word if trait(word) else re.sub("g$", "k", _ENDING.sub("", word))


@lru_cache(maxsize=4096)
def _kinds(word: str) -> set[str | None]:
    return {m.lastgroup for language in LANGUAGES if (m := language.scanner.fullmatch(word))}


def trait(word: str) -> str | None:
    """What a word tells of a product, of which it has only one: colour, size, class and so on."""
    if graded := re.match(r"([a-z]*)\d", word):
        return graded[1] or Kind.SIZE
    return next((kind for kind in (Kind.COLOUR, Kind.SIZE) if kind in _kinds(word)), None)


def code_parts(code: str) -> list[str]:
    return re.findall("[a-z0-9]+", code)


class Index:
    """Build it once for each catalogue; reading does not change it."""

    def __init__(self, products: Iterable[Product]) -> None:
        self.names: dict[str, str] = {}
        self.codes: dict[str, set[str]] = defaultdict(set)  # as written, and without separators
        self.families: dict[str, set[str]] = defaultdict(set)  # by a code's first part
        self.nouns: set[str] = set()  # what each name is a name of: vest, boot, helmet
        self.neighbours: set[tuple[str, str]] = set()
        self.packed: dict[str, str] = {}  # products that are sold by the box, and by which
        self._having: dict[str, set[str]] = defaultdict(set)
        self._called: dict[frozenset[str], set[str]] = defaultdict(set)
        named = []
        for product in products:
            self.names[product.sku] = product.name
            parts = code_parts(code := fold(product.sku))
            self.codes[code].add(product.sku)
            self.codes["".join(parts)].add(product.sku)
            self.families["".join(parts[:1])].add(product.sku)
            named += [(product.sku, " ".join(n.split())) for n in (product.name, *product.aliases)]
        # One pass over all names is several times quicker than one for each.
        spelled = respell(fold("\n".join(name for _, name in named))).split("\n")
        for (sku, _), name in zip(named, spelled, strict=False):
            self._add(sku, name)

    def _add(self, sku: str, name: str) -> None:
        words = [w for w in _WORD.findall(name) if not _kinds(w) & {Kind.LINK, Kind.UNIT}]
        stems = [stem(word) for word in words]
        for word in stems:
            self._having[word].add(sku)
        self.neighbours.update(pairwise(stems))
        self._called[frozenset(stems)].add(sku)
        title = _WORD.findall(re.split(r"[,(]| - ", name)[0])
        nouns = [word for word in title if _kinds(word) == {Kind.WORD} and not trait(word)]
        self.nouns.update(stem(noun) for noun in nouns[-1:])
        if packs := [word for word in words if Kind.PACK in _kinds(word) and word not in title]:
            self.packed[sku] = stem(packs[0])

    def known(self, word: str, language: Language) -> str | None:
        """The catalogue's form of a word that may be inflected, if a product has it."""
        for end in range(len(word), max(min(len(word), 3), len(word) - 10) - 1, -1):
            is_ending = end == len(word) or language.endings.fullmatch(word, end)
            if is_ending and stem(word[:end]) in self._having:
                return stem(word[:end])
        return None

    def having(self, words: Iterable[str]) -> set[str]:
        sets = sorted((self._having.get(word, set()) for word in words), key=len)
        return set.intersection(*sets) if sets else set()

    def has_word(self, word: str) -> bool:
        return word in self._having

    def has(self, sku: str, word: str) -> bool:
        return sku in self._having.get(word, ())

    def fitting(self, words: Sequence[str]) -> set[str]:
        """The products with just this name, or else all that have these words."""
        return self._called.get(frozenset(words)) or self.having(words)
