"""What a person's own words ask for."""

import re
from importlib.resources import files

import yaml

from dealwright.contracts.phrasing import Phrases, sentences

_PHRASES = Phrases(yaml.safe_load((files(__package__) / "phrases.yaml").read_bytes()))


def says(kind: str, text: str) -> bool:
    return any(_PHRASES.says(kind, sentence) for sentence in sentences(text))


def names_a_quantity(text: str) -> bool:
    return bool(re.search(r"(?<![\w.,%-])\d[\d.,]{0,9}(?: ?[x×]| +[^\W\d])|[x×|] ?\d", text))
