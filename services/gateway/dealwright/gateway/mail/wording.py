"""What a person's own words ask for."""

import re
from importlib.resources import files

import yaml

from dealwright.contracts.words import folded

_TABLE = yaml.safe_load(files(__package__).joinpath("phrases.yaml").read_text("utf-8"))
_PHRASES = {name: re.compile(rf"(?<!\w)(?:{'|'.join(each)})") for name, each in _TABLE.items()}
_MAX_SENTENCE = 1000


def says(kind: str, text: str) -> bool:
    return any(_PHRASES[kind].search(sentence) for sentence in _sentences(text))


def opts_out(subject: str, text: str) -> bool:
    first_line = text.partition("\n")[0]
    for line in (subject, first_line):
        if _normalise(line).strip(" .!\"'") in _TABLE["opt_out_alone"]:
            return True
    above_signature = re.split(r"(?m)^-- ?$", text)[0]
    return any(
        not _PHRASES["negation"].search(sentence[: found.start()])
        for sentence in _sentences(f"{subject}\n\n{above_signature}")
        for found in _PHRASES["opt_out"].finditer(sentence)
    )


def names_a_quantity(text: str) -> bool:
    return bool(re.search(r"(?<![\w.,%-])\d[\d.,]{0,9}(?: ?[x×]| +[^\W\d])|[x×|] ?\d", text))


def _sentences(text: str) -> list[str]:
    # A line that goes on in lower case was wrapped by the mail client.
    parts = re.split(r"(?<=[.!?])\s|\n(?![a-zçğıöşü])", text)
    return [_normalise(part[:_MAX_SENTENCE]) for part in parts]


def _normalise(text: str) -> str:
    return " ".join(folded(text).split())
