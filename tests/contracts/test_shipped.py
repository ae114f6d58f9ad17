"""What has shipped stays readable."""

import json
from copy import deepcopy

import pytest

from dealwright.contracts.event import EVENTS, UPCASTERS, parse
from dealwright.infra.asyncapi import SCHEMAS, asyncapi, schemas
from tests.contracts.compatibility import breaks
from tests.contracts.regenerate import FIXTURES, PUBLISHED, read


def test_no_shipped_version_has_changed_its_shape():
    assert breaks(read(PUBLISHED / SCHEMAS), schemas()) == []


def test_the_published_contracts_are_todays():
    published = read(PUBLISHED / SCHEMAS), read(PUBLISHED / "asyncapi.json"), read(FIXTURES).keys()
    assert published == (schemas(), asyncapi(), {*EVENTS, *UPCASTERS}), "Run `make contracts`."


def test_every_stored_version_is_read_whole_and_without_its_personal_data():
    for type_, stored in read(FIXTURES).items():
        event = parse(type_, json.dumps(stored))
        assert parse(event.TYPE, event.public_json()).public_json() == event.public_json()
        if type_ == event.TYPE:
            assert keeps(event.model_dump(mode="json"), stored), type_


def keeps(now, stored):
    if isinstance(stored, dict):
        return all(keeps(now[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(keeps, now, stored))
    return now == stored


@pytest.mark.parametrize(
    ("change", "breaking"),
    [
        (lambda d: d["Request"]["properties"].update(phone={"type": "string"}), False),
        (lambda d: d["Request"].update(description="In other words."), False),
        (lambda d: d["Request"]["properties"].pop("company"), True),
        (lambda d: d["Item"]["properties"]["quantity"].update(type="string"), True),
        (lambda d: d["Item"]["required"].append("colour"), True),
        (lambda d: d["Item"]["required"].remove("sku"), True),
        (lambda d: d["ModeChanged"]["properties"]["mode"]["enum"].append("new"), True),
        (lambda d: d["lead.received.v1"]["x-personal"].remove("request.email"), True),
        (lambda d: d.pop("mail.sent.v1"), True),
    ],
)
def test_only_a_new_optional_field_or_new_words_break_nothing(change, breaking):
    shipped = read(PUBLISHED / SCHEMAS)
    changed = deepcopy(shipped)
    change(changed["$defs"])
    assert bool(breaks(shipped, changed)) == breaking
