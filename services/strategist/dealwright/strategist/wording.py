"""The sentences and words of a lead's message."""

import re
from functools import lru_cache
from importlib.resources import files
from itertools import compress, pairwise

import yaml

from dealwright.contracts.phrasing import Phrases, sentences
from dealwright.contracts.words import folded

MAX_SENTENCES = 20
_MAX_ITEM_WORDS = 4

_WORDING = yaml.safe_load((files(__package__) / "wording.yaml").read_bytes())
_ASKS = set(_WORDING["asks"].split())
_ASKED = {name: set(spellings.split()) for name, spellings in _WORDING["asked"].items()}
_GENERAL = _ASKS.union(_WORDING["general"].split(), *_ASKED.values())
_ADJECTIVE = rf"(?!(?:{'|'.join(sorted(_GENERAL))})\b)[\w-]+"  # Not as in "our sites need".
_QUALIFIES = set(_WORDING["qualifies"].split())
_NEXT_CLAUSE = re.compile(
    r"(?i)(?:,? (?:but|and|so|as|since|because)|[,;]| -) (?=(?:we|i|just|only|now|what|need)\b)"
)
_PHRASES = Phrases.plain(_WORDING["phrases"])


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", folded(text))


def named_in(text: str, products: list[str]) -> tuple[list[bool], str]:
    """Which products it names, and its other words. A request may name one in the singular."""
    spell = _singular if asks(text) else str
    said, *names = (f" {' '.join(map(spell, words(each)))} " for each in (text, *products))
    named = [not name.isspace() and name in said for name in names]
    taken = " ".join(compress(names, named)).split()
    rest = " ".join(word for word in words(text) if spell(word) not in taken)
    return named, rest if taken else text


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    return re.sub(r"(?<=ss|sh|ch|.x)es$|(?<=..[^s])s$", "", re.sub("ies$", "y", word))


def is_general(sentence: str, *names: str) -> bool:
    """True of "Could we see a demo?", which any product would answer."""
    if _PHRASES.says("particular", sentence):
        return False
    return set(words(sentence)) <= _GENERAL.union(*map(words, names))


def asks(sentence: str) -> bool:
    return "?" in sentence or not _ASKS.isdisjoint(words(sentence))


def declines(sentence: str) -> bool:
    only_tells = _PHRASES.says("has", sentence) and not asks(sentence)
    return only_tells or _PHRASES.says("declines", sentence)


def clauses(sentence: str) -> list[str]:
    """The parts of "We don't need payroll, we need rotas". Other sentences stay whole."""
    if not (_PHRASES.says("has", sentence) or _PHRASES.says("declines", sentence)):
        return [sentence]
    return _NEXT_CLAUSE.split(sentence)


def beside_their_own(sentence: str, products: list[str]) -> str:
    """The side of "our generators" that asks, if a product's name ends in that word."""
    names = "|".join(re.escape(name.rpartition(" ")[2].removesuffix("s")) for name in products)
    own = rf"(?i)\b(?:our|my|already (?:have|use|own|got)) (?:{_ADJECTIVE} ){{0,2}}(?:{names})s?\b"
    return max(filter(words, re.split(own, sentence)), key=asks, default=sentence)


def listed_needs(sentence: str) -> list[str]:
    """The parts of "We need payroll and rotas", but not of "We need reports on fuel and routes"."""
    first, *rest = re.split(r",? (?:and|&|plus|as well as|ve) |, ", sentence)
    is_of_needs = not any(
        word in _QUALIFIES and before not in {*_ASKS, "help"}
        for before, word in pairwise(words(first))
    )
    items = [each for each in rest if asks(each) or (is_of_needs and _is_an_item(each))]
    items = [each for each in items if not is_general(each)]
    if not items or _PHRASES.says("excepts", sentence):
        return []
    return [first, *items]


def _is_an_item(part: str) -> bool:
    return len(said := words(part)) <= _MAX_ITEM_WORDS and {"our", "my"}.isdisjoint(said)


def needs_a_person(message: str) -> bool:
    """It claims a promise, asks about other customers, or tells of trouble with what we sold."""
    return _PHRASES.says("for_a_person", message) or any(
        _PHRASES.says("ours", each) and _PHRASES.says("trouble", each)
        for each in sentences(message)
    )


def is_question(sentence: str) -> bool:
    """True of "What does it cost?" and "Does Routing work offline?", which no pitch answers."""
    if _PHRASES.says("questions", sentence):
        return True
    if not asks(sentence):
        return False
    if is_about_prices(sentence):
        return True
    is_request = _PHRASES.says("requests", sentence) or asks_if_we_sell(sentence)
    return "?" in sentence and not (is_request or is_general(sentence))


def asks_if_we_sell(sentence: str) -> bool:
    return _PHRASES.says("stocked", sentence)


def is_about_prices(question: str) -> bool:
    return _PHRASES.says("prices", question) or asked(question) == "pricing"


def is_turkish(sentence: str) -> bool:
    """By its letters, outside names: an English sentence may well mention Şahin."""
    return bool(re.search(r"\b(?=[a-zçğıöşü])\w*[çğıöşü]|\b(?:için|[İi]stiyoru[mz])\b", sentence))


def stems(text: str) -> set[str]:
    return {word[:5] for word in words(text) if len(word) > 3}


def asked(message: str) -> str | None:
    """`demo`, `trial` or `pricing`."""
    spoken = {word for sentence in sentences(message) if asks(sentence) for word in words(sentence)}
    # "Cost per delivery" is a need, so only a general sentence can ask for prices by "cost".
    if not any(is_general(each) and "cost" in each.lower() for each in sentences(message)):
        spoken -= {"cost", "costs"}
    return next((name for name, spellings in _ASKED.items() if spellings & spoken), None)
