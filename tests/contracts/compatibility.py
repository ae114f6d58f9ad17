"""What breaks a shipped event version: anything but a new optional field, or new words."""

import json

from dealwright.contracts.event import UPCASTERS

_NO_SHAPE = {"description", "title", "default", "examples", "required"}


def breaks(shipped, current):
    """Between two bundles of schemas, a line for each breaking change."""
    found = []
    for type_ in (name for name in shipped["$defs"] if name.islower()):
        if type_ not in current["$defs"]:
            found += [] if type_ in UPCASTERS else [f"{type_} is gone, and has no upcaster"]
            continue
        was, now = (dict(_shapes(each, each["$defs"][type_], type_)) for each in (shipped, current))
        found += [
            f"{path} was {shape}, and is {now.get(path, 'gone')}"
            for path, shape in was.items()
            if now.get(path) != shape
        ]
        found += [
            f"{path} is new, and required"
            for path in now.keys() - was.keys()
            if path.endswith("/required") and path.rsplit("/", 2)[0] in was
        ]
    return found


def _shapes(bundle, schema, path):
    if reference := schema.get("$ref"):
        schema = bundle["$defs"][reference.rpartition("/")[2]] | schema
    own = {}
    for keyword, value in schema.items():
        if keyword == "properties":
            for name, field in value.items():
                yield from _shapes(bundle, field, f"{path}/{name}")
        elif keyword == "x-personal":
            yield from ((f"{path} {field}", "personal") for field in value)
        elif keyword in ("anyOf", "prefixItems"):
            for number, each in enumerate(value):
                yield from _shapes(bundle, each, f"{path}/{number}")
            own[keyword] = len(value)
        elif keyword in ("items", "additionalProperties") and isinstance(value, dict):
            yield from _shapes(bundle, value, f"{path}/*")
        elif keyword not in _NO_SHAPE | {"$ref"}:
            own[keyword] = value
    yield path, json.dumps(own, sort_keys=True)
    yield from ((f"{path}/{name}/required", "so") for name in schema.get("required", ()))
