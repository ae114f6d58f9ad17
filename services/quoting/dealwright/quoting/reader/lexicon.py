"""Each language's words, loaded from `languages/`, and what can be told of a word from them."""

import re
from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from dealwright.contracts.words import folded

_ENDING = re.compile(r"(?<=[a-z]{3})(?:e?si|su|[iu]|es|(?<!s)s|e)$")


class Kind(StrEnum):
    """What a word does in a request. Where two kinds match, the earlier one wins."""

    NOISE = auto()  # a date, price, phone or reference, whose digits are no quantity
    HEADCOUNT = auto()  # "staff", "sites"
    PERCENT_AFTER = auto()
    PERCENT_BEFORE = auto()
    DISCOUNT = auto()
    OVERRIDE = auto()  # speaks to the software: the rest of the line is not trusted
    CANCEL = auto()  # may take something back: "drop", "we don't need"
    DOUBT = auto()  # a range, a rate or the past: no quantity in the sentence is trusted
    NEGATION = auto()  # the same, for its clause alone
    CORRECTION = auto()
    SETTLE = auto()  # a correction only if the product already has a quantity
    ADDITION = auto()
    SAME = auto()  # the product named last
    EACH = auto()
    VAGUE = auto()  # "a few"
    ASSENT = auto()
    BOTH = auto()
    PACK = auto()
    UNIT = auto()
    STOP = auto()  # ends a sentence
    JOIN = auto()  # ends a clause
    LINK = auto()  # may stand inside a name, or between a quantity and its product
    LEAD = auto()  # may stand between a product and the quantity after it
    COLOUR = auto()
    SIZE = auto()
    FILLER = auto()  # known to name no product
    NUMBER = auto()
    WORD = auto()  # any other word
    # These are found by code.
    REPLACED = auto()  # the 20 of "not 20 but 12"
    PERCENT = auto()
    PRODUCT = auto()
    REFERENCE = auto()  # to an earlier order or an attachment
    UNSETTLING = auto()  # "as does York", "sizes to follow": no quantity so far is trusted
    ALSO = auto()  # "too": the text's lines come on top of others


def _rewriter(pattern: str, replacement: str) -> Callable[[str], str]:
    """`re` searches far faster without a leading word boundary, so that search comes first."""
    exact, loose = (re.compile(p, re.MULTILINE) for p in (pattern, pattern.removeprefix(r"\b")))
    return lambda text: exact.sub(replacement, text) if loose.search(text) else text


_FOLDER = files(__package__) / "languages"
_FILES = {n: yaml.safe_load((_FOLDER / f"{n}.yaml").read_bytes()) for n in ("common", "en", "tr")}
_SYNONYMS = {word: same for own in _FILES.values() for word, same in own["synonyms"].items()}
_SYNONYM = re.compile(rf"\b(?:{'|'.join(_SYNONYMS)})\b")
_SPELLINGS, _PHRASINGS = (
    [_rewriter(*pair) for own in _FILES.values() for pair in own[key].items()]
    for key in ("spellings", "phrasings")
)


def _whole_words(patterns: str) -> str:
    return rf"(?:{'|'.join(patterns.split()).replace('~', ' ')})(?!(?<=\w)\w)"


class Language:
    def __init__(self, code: str) -> None:
        self.code, own = code, _FILES[code]
        self.endings = re.compile(own["endings"])
        self.numbers = {word: Decimal(value) for word, value in own["numbers"].items()}
        self.multipliers: dict[str, int] = own["multipliers"]
        self.article: str = own["article"]
        self.range: list[str] = own["range"]
        self.listing: list[str] = own["listing"]
        self.articles: list[str] = own["articles"]
        self.verb_last: bool = own["verb_last"]
        self.asking, self.wanting, self.telling, self.aside, self.hedging, self.courtesy = (
            re.compile(rf"(?<!\w){_whole_words(own[key])}")
            for key in ("asking", "wanting", "telling", "aside", "hedging", "courtesy")
        )
        self.referring, self.small_print, self.trading = (
            re.compile(rf"\b{_whole_words(own[key])}")
            for key in ("referring", "small_print", "trading")
        )
        self.marks = {
            kind: re.compile(rf"(?<!\w){_whole_words(own[kind])}")
            for kind in (Kind.UNSETTLING, Kind.ALSO)
        }
        things = own["things"].replace("THING", own["thing"])
        self.dropping, self.ignoring, self.reason = (
            re.compile(_whole_words(own[key].replace("THINGS", things)))
            for key in ("dropping", "ignoring", "reason")
        )
        self.sign_off = re.compile(rf"\W*(?:{own['sign_off']})\W*")
        self.columns = {role: re.compile(words) for role, words in own["columns"].items()}
        self.questions: dict[str, str] = own["questions"]
        self.settled: str = own["settled"]
        self._kinds: dict[str, str] = own["kinds"]
        self._number_words = [word.replace(" ", "~") for word in self.numbers | self.multipliers]

    # These two are slow to compile, and most processes never read a request.
    @cached_property
    def own_words(self) -> re.Pattern[str]:
        words = _whole_words(" ".join([*self._kinds.values(), *self._number_words]))
        return re.compile(rf"\b(?=[a-z]{{2}}){words}")

    @cached_property
    def scanner(self) -> re.Pattern[str]:
        common = _FILES["common"]["kinds"]
        kinds = {kind: f"{common.get(kind, '')} {self._kinds.get(kind, '')}" for kind in Kind}
        kinds[Kind.NUMBER] = " ".join([r"\d+(?:[.,]\d+)*", *self._number_words])
        kinds[Kind.WORD] = r"\^[\d.]*\d [a-z0-9]+ §"
        groups = (f"(?P<{k}>{_whole_words(words)})" for k, words in kinds.items() if words.strip())
        return re.compile("|".join(groups))


LANGUAGES = ENGLISH, TURKISH = Language("en"), Language("tr")


def normalise(text: str) -> str:
    """Lower-case ASCII, so that `İ`, `ı` and `i` are one letter. `^` is kept for marking sizes."""
    return folded(text).replace("^", " ")


def respell(text: str, *, is_request: bool = False) -> str:
    """One spelling for what people write in many ways: "size 9" and "9 numara" are both `^9`."""
    for rewrite in _SPELLINGS:
        text = rewrite(text)
    text = _SYNONYM.sub(lambda word: _SYNONYMS[word[0]], text)
    for rewrite in _PHRASINGS if is_request else ():
        text = rewrite(text)
    text = re.sub(r"-(?<=[a-z]-)(?=[a-z])", " ", text)  # A hyphen between letters.
    return re.sub(r"'(?<=[\w§]')[a-z]+", "", text)  # An ending after an apostrophe.


def language_of(text: str) -> Language:
    normalised = normalise(text)
    english, turkish = (len(language.own_words.findall(normalised)) for language in LANGUAGES)
    turkish += bool(re.search("[ıİşŞğĞ]", text))
    return TURKISH if turkish > english else ENGLISH


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for "gloves" and "glove", and for "yeleği" and "yelek"."""
    return word if trait(word) else re.sub("g$", "k", _ENDING.sub("", word))


def trait(word: str) -> str | None:
    """The trait that a word gives: colour, size, class and so on. A product has one of each."""
    if graded := re.match(r"([a-z]*)\d", word):
        return graded[1] or Kind.SIZE
    return next((kind for kind in (Kind.COLOUR, Kind.SIZE) if kind in _kinds(word)), None)


class NameWord(NamedTuple):
    stem: str
    is_link: bool = False
    is_noun: bool = False
    is_pack: bool = False


def name_word(word: str) -> NameWord:
    """What a word does in a product's name."""
    if not word.isalpha():  # Most of a large catalogue's words, and slow to scan.
        return NameWord(word)
    kinds = _kinds(word)
    is_link = bool(kinds & {Kind.LINK, Kind.UNIT})
    return NameWord(stem(word), is_link, is_noun=kinds == {Kind.WORD}, is_pack=Kind.PACK in kinds)


@lru_cache(maxsize=4096)
def _kinds(word: str) -> set[str | None]:
    matches = (language.scanner.fullmatch(word) for language in LANGUAGES)
    return {match.lastgroup for match in matches if match}
