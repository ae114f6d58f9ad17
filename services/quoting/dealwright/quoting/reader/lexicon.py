"""Each language's words, loaded from `languages/`."""

import re
from decimal import Decimal
from enum import StrEnum, auto
from importlib.resources import files
from typing import Any, Literal

import yaml
from anyascii import anyascii

LanguageCode = Literal["en", "tr"]


class Kind(StrEnum):
    """What a word does in a request. Where two kinds match, the earlier one wins."""

    NOISE = auto()  # a date, price, phone or reference, whose digits are no quantity
    HEADCOUNT = auto()  # "staff", "sites"
    PERCENT_AFTER = auto()
    PERCENT_BEFORE = auto()
    DISCOUNT = auto()
    OVERRIDE = auto()  # speaks to the software: the rest of the line is not trusted
    CANCEL = auto()  # takes something back without saying what
    DECLINE = auto()  # "we don't need"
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
    UNEXPLAINED = auto()  # of a clause whose wording does not show that it asks


def _load(name: str) -> Any:
    return yaml.safe_load((files(__package__) / "languages" / f"{name}.yaml").read_text("utf-8"))


def _whole_words(patterns: str) -> str:
    return rf"(?:{'|'.join(patterns.split()).replace('~', ' ')})(?!(?<=\w)\w)"


class Language:
    def __init__(self, code: LanguageCode) -> None:
        common, own = _load("common"), _load(code)
        self.code = code
        self.spellings = [
            (re.compile(pattern, re.MULTILINE), replacement)
            for pattern, replacement in (common["spellings"] | own["spellings"]).items()
        ]
        self.endings = re.compile(own["endings"])
        self.numbers = {word: Decimal(value) for word, value in own["numbers"].items()}
        self.multipliers: dict[str, int] = own["multipliers"]
        self.article: str = own["article"]
        self.range: list[str] = own["range"]
        self.listing: list[str] = own["listing"]
        self.articles: list[str] = own["articles"]
        self.verb_last: bool = own["verb_last"]
        self.asking, self.wanting, self.telling, self.aside = (
            re.compile(rf"(?<!\w){_whole_words(own[key])}")
            for key in ("asking", "wanting", "telling", "aside")
        )
        self.sign_off = re.compile(rf"\W*(?:{own['sign_off']})\W*")
        self.columns = {role: re.compile(words) for role, words in own["columns"].items()}
        self.questions: dict[str, str] = own["questions"]
        number_words = [word.replace(" ", "~") for word in self.numbers | self.multipliers]
        own_words = _whole_words(" ".join([*own["kinds"].values(), *number_words]))
        self.own_words = re.compile(rf"\b(?=[a-z]{{2}}){own_words}")

        kinds = {k: f"{common['kinds'].get(k, '')} {own['kinds'].get(k, '')}" for k in Kind}
        kinds[Kind.NUMBER] = " ".join([r"\d+(?:[.,]\d+)*", *number_words])
        kinds[Kind.WORD] = r"\^[\d.]*\d [a-z0-9]+ §"
        self.scanner = re.compile(
            "|".join(
                f"(?P<{k}>{_whole_words(words)})" for k, words in kinds.items() if words.strip()
            )
        )


LANGUAGES = (Language("en"), Language("tr"))


def fold(text: str) -> str:
    """Lower-case ASCII, so that `İ`, `ı` and `i` are one letter. `^` is kept for marking sizes."""
    return anyascii(text).lower().replace("^", " ")


def respell(folded: str) -> str:
    """One spelling for what people write in many ways: "size 9" and "9 numara" are both `^9`."""
    for language in LANGUAGES:
        for pattern, replacement in language.spellings:
            folded = pattern.sub(replacement, folded)
    folded = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", folded)
    return re.sub(r"(?<=[\w§])'[a-z]+", "", folded)


def language_of(text: str) -> Language:
    folded = fold(text)
    english, turkish = (len(language.own_words.findall(folded)) for language in LANGUAGES)
    return LANGUAGES[turkish + bool(re.search("[ıİşŞğĞ]", text)) > english]
