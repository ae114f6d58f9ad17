"""The events as JSON Schemas and as an AsyncAPI document, for those who listen to the broker."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter

from dealwright.contracts.envelope import Envelope, event_subject
from dealwright.contracts.event import EVENTS
from dealwright.runtime import broker

SCHEMAS = "schemas.json"


def schemas() -> dict[str, Any]:
    """Each event is in `$defs` under its type. `x-personal` lists what the broker never carries."""
    models: dict[str, Any] = EVENTS | {"envelope": Envelope}
    references, bundle = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(model)) for name, model in models.items()]
    )
    definitions = bundle["$defs"]
    for (name, _), reference in references.items():
        personal = list(_paths(EVENTS[name].PERSONAL)) if name in EVENTS else []
        definitions[name] = reference | ({"x-personal": personal} if personal else {})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": {name: _said_once(definitions[name]) for name in sorted(definitions)},
    }


def asyncapi() -> dict[str, Any]:
    types = sorted(EVENTS)
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Dealwright events",
            "version": version("dealwright"),
            "description": f"CloudEvents 1.0 on the JetStream stream {broker.EVENTS}.",
        },
        "defaultContentType": "application/cloudevents+json",
        "channels": {type_: _channel(type_) for type_ in types},
        "operations": {
            type_: {"action": "send", "channel": {"$ref": f"#/channels/{type_}"}} for type_ in types
        },
    }


def _channel(type_: str) -> dict[str, Any]:
    own = {"type": {"const": f"dealwright.{type_}"}, "data": {"$ref": f"{SCHEMAS}#/$defs/{type_}"}}
    payload = {"allOf": [{"$ref": f"{SCHEMAS}#/$defs/envelope"}, {"properties": own}]}
    return {
        "address": event_subject(type_, "{tenant}"),
        "parameters": {"tenant": {}},
        "messages": {"event": {"payload": payload}},
    }


def _paths(personal: dict[str, Any]) -> Iterator[str]:
    for name, inner in personal.items():
        step = "*" if name == "__all__" else name
        yield from [step] if inner is True else (f"{step}.{rest}" for rest in _paths(inner))


def _said_once(schema: dict[str, Any]) -> dict[str, Any]:
    """A title only repeats a name, and a nested model's default those of its own fields."""
    for each in (schema, *schema.get("properties", {}).values()):
        each.pop("title", None)
        if "$ref" in each:
            each.pop("default", None)
    return schema
