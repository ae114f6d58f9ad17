"""The catalogue, arranged for finding products by code and by the words of their names."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Protocol

from dealwright.quoting.reader.lexicon import (
    Language,
    NameWord,
    name_word,
    normalise,
    respell,
    stem,
)

_END_OF_TITLE = re.compile(r"[,(]| - |$")
_WORD = re.compile(r"\d+\.\d+|[a-z0-9]+")
CODE_PART = re.compile("[a-z0-9]+")
# Respelling many names at once is quicker, but blocks other threads, so batches are small.
_NAMES_AT_ONCE = 500


class _SetsByKey:
    """Each set is kept as a list until it is asked for, which is cheaper to build and hold."""

    def __init__(self) -> None:
        self.lists: dict[str, list[str]] = defaultdict(list)
        self.shared: _SetsByKey | None = None
        self._sets: dict[str, set[str]] = {}

    def get(self, key: str) -> set[str]:
        if key in self._sets:
            return self._sets[key]
        shared = self.shared.get(key) if self.shared else set()
        if key not in self.lists:
            return shared
        return self._sets.setdefault(key, shared.union(self.lists[key]))


class NamedProduct(Protocol):
    sku: str
    name: str
    aliases: Sequence[str]


class Index:
    """Build it once for each catalogue. Treat the sets that it gives as read-only."""

    def __init__(self, products: Iterable[NamedProduct], withdrawn: Iterable[str] = ()) -> None:
        self.names: MutableMapping[str, str] = {}
        self.nouns: set[str] = set()  # what each name is a name of: vest, boot, helmet
        self.packed: MutableMapping[str, str] = {}  # what is sold by the box, and by which
        self._withdrawn = {code_key(normalise(sku)) for sku in withdrawn}
        self._by_code = _SetsByKey()
        self._by_family = _SetsByKey()
        self._by_word, self._by_name, self._next_words = _SetsByKey(), _SetsByKey(), _SetsByKey()
        named = []
        for product in products:
            self.names[product.sku] = product.name
            parts = CODE_PART.findall(normalise(product.sku))
            self._by_code.lists["".join(parts)].append(product.sku)
            self._by_family.lists[_family(parts)].append(product.sku)
            named += [(product.sku, name) for name in (product.name, *product.aliases)]
        describe = cache(name_word)  # For this build alone, so that its words are not kept.
        for start in range(0, len(named), _NAMES_AT_ONCE):
            batch = named[start : start + _NAMES_AT_ONCE]
            spelled = respell(normalise("\n".join(" ".join(name.split()) for _, name in batch)))
            for (sku, _), name in zip(batch, spelled.split("\n"), strict=False):
                self._add(sku, name, describe)

    def _add(self, sku: str, name: str, describe: Callable[[str], NameWord]) -> None:
        title, details = _END_OF_TITLE.split(name, maxsplit=1)
        in_title = list(map(describe, _WORD.findall(title)))
        words = in_title + list(map(describe, _WORD.findall(details)))
        stems = [word.stem for word in words if not word.is_link]
        self._by_name.lists[_in_any_order(stems)].append(sku)
        for word in stems:
            self._by_word.lists[word].append(sku)
        for word, following in pairwise(stems):
            self._next_words.lists[word].append(following)
        self.nouns.update([word.stem for word in in_title if word.is_noun][-1:])
        if packs := [word.stem for word in words if word.is_pack and word not in in_title]:
            self.packed[sku] = packs[0]

    def include(self, shared: "Index") -> None:
        """Also find the products of a larger index, without copying or changing that."""
        self.names = ChainMap(self.names, shared.names)
        self.packed = ChainMap(self.packed, shared.packed)
        self.nouns |= shared.nouns
        self._withdrawn |= shared._withdrawn
        self._by_code.shared, self._by_family.shared = shared._by_code, shared._by_family
        self._by_word.shared, self._by_name.shared = shared._by_word, shared._by_name
        self._next_words.shared = shared._next_words

    def coded(self, code: str) -> set[str]:
        """The products with this code, written with its own separators or with none."""
        bare = bare_code(code)
        return {sku for sku in self._by_code.get(bare) if code in (bare, normalise(sku))}

    def family(self, code: str) -> set[str]:
        return self._by_family.get(_family(CODE_PART.findall(code)))

    def is_withdrawn(self, code: str) -> bool:
        return code_key(code) in self._withdrawn

    def known(self, word: str, language: Language) -> str | None:
        """The catalogue's form of a word that may be inflected, if a product has it."""
        shortest = max(min(len(word), 3), len(word) - 10)
        for end in range(len(word), shortest - 1, -1):
            is_ending = end == len(word) or language.endings.fullmatch(word, end)
            if is_ending and self.with_word(stem(word[:end])):
                return stem(word[:end])
        return None

    def with_word(self, word: str) -> set[str]:
        return self._by_word.get(word)

    def having(self, words: Iterable[str]) -> set[str]:
        sets = sorted(map(self.with_word, words), key=len)
        return set.intersection(*sets) if sets else set()

    def fitting(self, words: Sequence[str]) -> set[str]:
        """The products with just this name, or else all that have these words."""
        return self._by_name.get(_in_any_order(words)) or self.having(words)

    def are_neighbours(self, word: str, following: str) -> bool:
        return following in self._next_words.get(word)


def bare_code(code: str) -> str:
    return "".join(CODE_PART.findall(code))


def code_key(code: str) -> str:
    """Separators count only in a code of letters alone: "shirts" is not SHIRT-S."""
    return code if bare_code(code).isalpha() else bare_code(code)


def _family(parts: list[str]) -> str:
    """A code's first part, or the letters that start a code of one part, such as GC1040."""
    letters = len(parts) == 1 and re.match(r"[a-z]{2,}(?=\d)", parts[0])
    return letters[0] if letters else "".join(parts[:1])


def _in_any_order(words: Iterable[str]) -> str:
    return " ".join(sorted(set(words)))
