"""Finds tables of phrases in a person's own words, such as those that ask for no more mail."""

import re
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Self

import yaml

from dealwright.contracts.words import folded

_MAX_SENTENCE = 1000


class Phrases:
    """A table of meanings, each with the phrases that say it.

    A phrase is a regular expression, matched from the start of a word in lower-case ASCII.
    """

    def __init__(self, table: Mapping[str, Iterable[str]]) -> None:
        self._patterns = {meaning: _any_of(phrases) for meaning, phrases in table.items()}
        self._any = _any_of(phrase for phrases in table.values() for phrase in phrases)

    @classmethod
    def plain(cls, table: Mapping[str, Iterable[str]]) -> Self:
        """From whole words, whatever punctuation is between them. A final `*` is any ending."""
        return cls({meaning: [*map(_expression, phrases)] for meaning, phrases in table.items()})

    def says(self, meaning: str, text: str) -> bool:
        return bool(self._patterns[meaning].search(_normalised(text)))

    def found_in(self, text: str) -> dict[str, list[str]]:
        """The distinct phrases found for each meaning, in the table's order of meanings."""
        text = _normalised(text)
        if not self._any.search(text):
            return {}
        return {
            meaning: list(dict.fromkeys(found))
            for meaning, pattern in self._patterns.items()
            if (found := [match[0] for match in pattern.finditer(text)])
        }

    def before_each(self, meaning: str, text: str) -> list[str]:
        """For each place where the text says it, all the text before that place."""
        text = _normalised(text)
        return [text[: match.start()] for match in self._patterns[meaning].finditer(text)]

    def first_in(self, *texts: str) -> str | None:
        """The first meaning in the first text that has one."""
        return next((meaning for text in texts for meaning in self.found_in(text)), None)


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(phrases)})")


def _expression(phrase: str) -> str:
    ending = "[a-z0-9]*" if phrase.endswith("*") else "(?![a-z0-9])"
    return "[^a-z0-9]+".join(re.findall("[a-z0-9]+", folded(phrase))) + ending


def _normalised(text: str) -> str:
    return " ".join(folded(text).split())


def sentences(text: str) -> list[str]:
    # A line that goes on in lower case was wrapped by the mail client.
    parts = re.split(r"(?<=[.!?])\s|\n(?![a-zçğıöşü])", text)
    return [" ".join(part[:_MAX_SENTENCE].split()) for part in parts if part.strip()]


_OPT_OUTS = Phrases(yaml.safe_load((files(__package__) / "opt_outs.yaml").read_bytes()))


def opts_out(subject: str, text: str) -> bool:
    first_line = text.partition("\n")[0]
    above_signature = re.split(r"(?m)^-- ?$", text)[0]
    return any(_OPT_OUTS.says("alone", line) for line in (subject, first_line)) or any(
        not _OPT_OUTS.says("negation", before)
        for sentence in sentences(f"{subject}\n\n{above_signature}")
        for before in _OPT_OUTS.before_each("opt_out", sentence)
    )
