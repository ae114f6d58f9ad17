"""What a person's own words ask for."""

import re
from importlib.resources import files

import yaml

from dealwright.contracts.phrasing import any_of, folded_sentences

_TABLE = yaml.safe_load(files(__package__).joinpath("phrases.yaml").read_text("utf-8"))
_PHRASES = {name: any_of(each) for name, each in _TABLE.items()}


def says(kind: str, text: str) -> bool:
    return any(_PHRASES[kind].search(sentence) for sentence in folded_sentences(text))


def names_a_quantity(text: str) -> bool:
    return bool(re.search(r"(?<![\w.,%-])\d[\d.,]{0,9}(?: ?[x×]| +[^\W\d])|[x×|] ?\d", text))
