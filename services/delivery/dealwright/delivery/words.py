"""The fixed words of a mail and a quote, in the languages that `words.yaml` has."""

from importlib.resources import files

import yaml

_WORDS: dict[str, dict[str, str]] = yaml.safe_load(
    files(__package__).joinpath("words.yaml").read_text("utf-8")
)


def words(language: str) -> dict[str, str]:
    return _WORDS.get(language, _WORDS["en"])
