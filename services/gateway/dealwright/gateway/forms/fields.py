"""A form's answers as a lead, whatever its author called the fields."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.resources import files

import yaml

from dealwright.contracts.problems import Invalid
from dealwright.contracts.requests import Request
from dealwright.gateway.forms.payloads import FormField
from dealwright.gateway.labels import normalise
from dealwright.gateway.submissions import MAX_PROPERTIES, Lead, validated


def _key(label: str) -> str:
    """`Your e-mail (required)` gives `email`."""
    return re.sub("^your|(optional|required)$", "", normalise(label))


_TABLE = yaml.safe_load(files(__package__).joinpath("aliases.yaml").read_text("utf-8"))
_ALIASES = {_key(alias): name for name, aliases in _TABLE["names"].items() for alias in aliases}
_NAME_PARTS = ("name", "first_name", "last_name")
_SINGLE = ("email", *_NAME_PARTS, "company", "title")


def lead_from(answers: Sequence[FormField], own_names: Mapping[str, str]) -> Request:
    """An answer that means nothing here is kept as a property, under its label."""
    values = _by_meaning(answers, {_key(label): name for label, name in own_names.items()})
    if "email" not in values:
        raise Invalid("No field holds a mail address. If one should, name it in the form's fields.")
    values["name"] = _full_name(*(values.pop(part, "") for part in _NAME_PARTS))
    own = {name: values.pop(name) for name in Lead.model_fields if name in values}
    properties = list(values.items())
    kept, rest = dict(properties[: MAX_PROPERTIES - 1]), properties[MAX_PROPERTIES - 1 :]
    if rest:
        kept["more fields"] = "\n".join(f"{label}: {value}" for label, value in rest)
    return validated(Lead, kept | own)


def _full_name(name: str, first: str, last: str) -> str:
    """Beside a last name alone, a `name` of one word is the first name."""
    if not first and len(name.split()) == 1 and name != last:
        first = name
    return max(name, f"{first} {last}", key=lambda each: len(each.split()))


def _by_meaning(answers: Sequence[FormField], own_names: Mapping[str, str]) -> dict[str, str]:
    given = [(each, _meaning(each, own_names)) for each in answers if each.value.strip()]
    # A tick box called "mail" must not be taken for the address that comes after it.
    given.sort(key=lambda each: each[1] == "email" and "@" not in each[0].value)
    named = {meaning for _, meaning in given}
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)  # The values are ordered sets.
    for answer, meaning in given:
        by_type = _TABLE["types"].get(answer.type)
        if not meaning and by_type not in named:
            meaning = by_type
        name = meaning or answer.label
        value = "\n".join(answer.value.strip().splitlines())
        if name in _SINGLE and name in found and value not in found[name]:
            name = f"{answer.label} (other)"
        found[name][value] = None
    found.pop("ignore", None)
    return {name: ("\n\n" if name == "message" else ", ").join(of) for name, of in found.items()}


def _meaning(answer: FormField, own_names: Mapping[str, str]) -> str | None:
    for table in (own_names, _ALIASES):
        for name in (answer.key, answer.label):
            if name and _key(name) in table:
                return table[_key(name)]
    return None
