"""The sentences and words of a lead's message."""

import re
from importlib.resources import files

import yaml

from dealwright.contracts.words import folded

MAX_SENTENCES = 20

_WORDING = yaml.safe_load((files(__package__) / "wording.yaml").read_bytes())
_ASKS = set(_WORDING["asks"].split())
_ASKED = {name: set(spellings.split()) for name, spellings in _WORDING["asked"].items()}
_GENERAL = _ASKS.union(_WORDING["general"].split(), *_ASKED.values())


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", folded(text))


def sentences(message: str) -> list[str]:
    # A single line break is as often a mail client's wrapping as the end of a sentence.
    parts = re.split(r"(?<=[.!?])\s+|\n\s*\n|\n(?=[A-Z*•-])", message)
    return [" ".join(part.split()) for part in parts if part.strip()]


def is_general(sentence: str, *names: str) -> bool:
    """True of "Could we see a demo?", which any product would answer."""
    if _says(sentence, _WORDING["particular"]):
        return False
    return set(words(sentence)) <= _GENERAL.union(*map(words, names))


def asks(sentence: str) -> bool:
    return "?" in sentence or not _ASKS.isdisjoint(words(sentence))


def declines(sentence: str) -> bool:
    only_tells = _says(sentence, _WORDING["has"]) and not asks(sentence)
    return only_tells or _says(sentence, _WORDING["declines"])


def without_their_own(sentence: str, products: list[str]) -> str:
    """Leaves out "our generators" or "my old generator", if Generators is a product."""
    if _says(sentence, _WORDING["acquires"]):
        return sentence
    names = "|".join(re.escape(name.removesuffix("s")) for name in products)
    return re.sub(
        rf"(?i)\b(?:our|my|already (?:have|use|own|got)) (?:\w+ )?(?:{names})s?\b", "", sentence
    )


def needs_a_person(message: str) -> bool:
    """It claims a promise, or asks about other customers."""
    return _says(message, _WORDING["for_a_person"])


def _says(text: str, phrases: list[str]) -> bool:
    spaced = f" {' '.join(words(text))}"
    return any(f" {phrase}" in spaced for phrase in phrases)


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
