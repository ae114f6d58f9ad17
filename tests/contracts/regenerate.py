"""`make contracts`: rewrites the published contracts, and adds a fixture for each new event.

What has shipped is never rewritten. `--unreleased` does so all the same, the stored log included.
"""

import asyncio
import json
import sys
from pathlib import Path

from dealwright.contracts.event import EVENTS
from dealwright.infra.asyncapi import SCHEMAS, asyncapi, schemas
from tests.contracts import first_format
from tests.contracts.compatibility import breaks

PUBLISHED = Path(__file__).parents[2] / "docs/reference/contracts"
FIXTURES = Path(__file__).with_name("events.json")

_SAMPLES = {
    "date-time": "2027-01-04T09:00:00Z",
    "date": "2027-01-04",
    "string": "a",
    "integer": 1,
    "number": 1,
    "boolean": True,
}
_IF_A_DRAFT = (
    "If that is your own change and is not on main yet, start again from main's contracts:\n"
    "git restore --source main docs/reference/contracts tests/contracts/events.json"
)


def read(path):
    return json.loads(path.read_text("utf-8"))


def main(unreleased):
    current, fixtures = schemas(), {}
    if not unreleased:
        if found := breaks(read(PUBLISHED / SCHEMAS), current):
            sys.exit("\n".join(["These need a new version of the event:", *found, _IF_A_DRAFT]))
        fixtures = read(FIXTURES)
    for type_ in EVENTS.keys() - fixtures.keys():
        event = EVENTS[type_].model_validate(_sample(current["$defs"][type_], current["$defs"]))
        fixtures[type_] = event.model_dump(mode="json")
    PUBLISHED.mkdir(exist_ok=True)
    (PUBLISHED / SCHEMAS).write_text(_lines(current, 4) + "\n", "utf-8")
    (PUBLISHED / "asyncapi.json").write_text(_lines(asyncapi(), 2) + "\n", "utf-8")
    FIXTURES.write_text(_lines(dict(sorted(fixtures.items())), 1) + "\n", "utf-8")
    if unreleased:
        asyncio.run(first_format.write())


def _sample(schema, definitions):
    """A value with every field filled."""
    match schema:
        case {"$ref": "#/$defs/Document"}:  # Its defaults fill it.
            return {}
        case {"$ref": reference}:
            return _sample(definitions[reference.rpartition("/")[2]], definitions)
        case {"anyOf": [first, *_]}:
            return _sample(first, definitions)
        case {"enum": [value, *_]} | {"const": value}:
            return value
        case {"properties": fields}:
            return {name: _sample(field, definitions) for name, field in fields.items()}
        case {"additionalProperties": value}:
            return {"a": _sample(value, definitions)}
        case {"prefixItems": items}:
            return [_sample(item, definitions) for item in items]
        case {"items": item}:
            return [_sample(item, definitions)]
    return _SAMPLES[schema.get("format") or schema["type"]]


def _lines(value, depth):
    """JSON with one line for each entry at this depth, so that a diff shows what changed."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    entries = (f'"{name}":{_lines(inner, depth - 1)}' for name, inner in value.items())
    return "{\n" + ",\n".join(entries) + "\n}"


if __name__ == "__main__":
    main("--unreleased" in sys.argv)
