"""Finds tables of phrases in a person's own words, such as those that ask for no more mail."""

import re
from collections.abc import Iterable
from importlib.resources import files

import yaml

from dealwright.contracts.words import folded

_MAX_SENTENCE = 1000


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """The phrases are regular expressions, each matched from the start of a word."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(phrases)})")


def folded_sentences(text: str) -> list[str]:
    # A line that goes on in lower case was wrapped by the mail client.
    parts = re.split(r"(?<=[.!?])\s|\n(?![a-zçğıöşü])", text)
    return [_normalise(part[:_MAX_SENTENCE]) for part in parts]


def _normalise(text: str) -> str:
    return " ".join(folded(text).split())


_TABLE = yaml.safe_load(files(__package__).joinpath("opt_outs.yaml").read_text("utf-8"))
_OPT_OUT, _NEGATION = any_of(_TABLE["opt_out"]), any_of(_TABLE["negation"])


def opts_out(subject: str, text: str) -> bool:
    first_line = text.partition("\n")[0]
    for line in (subject, first_line):
        if _normalise(line).strip(" .!\"'") in _TABLE["opt_out_alone"]:
            return True
    above_signature = re.split(r"(?m)^-- ?$", text)[0]
    return any(
        not _NEGATION.search(sentence[: found.start()])
        for sentence in folded_sentences(f"{subject}\n\n{above_signature}")
        for found in _OPT_OUT.finditer(sentence)
    )
