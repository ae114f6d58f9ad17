"""YAML as plain values, with the line that each came from.

Every scalar stays text until the schema says what it is, so `no` can be a region, `007` an id, and
no amount passes through a float.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import yaml

from dealwright.contracts.problems import Invalid

Path = tuple[str | int, ...]
Mistake = tuple[Path, str]

_MAX_DEPTH = 20


@dataclass
class Outline:
    value: object
    lines: dict[Path, int]
    repeated: list[tuple[int, Path]]
    """Each key that was already set, with the line that sets it again."""

    def line(self, path: Path) -> int:
        """What is missing gets the line of its parent."""
        return self.lines.get(path) or self.line(path[:-1])

    def find(self, pattern: str) -> dict[Path, object]:
        """The values at a path such as `playbook.plays.*.name`, where `*` is any key or item."""
        found: dict[Path, object] = {(): self.value}
        for step in pattern.split("."):
            found = {
                (*path, key): inner
                for path, value in found.items()
                for key, inner in _entries(value)
                if step in ("*", key)
            }
        return found

    def texts(self, pattern: str) -> dict[Path, str]:
        """The text at that path, or each text in a list there."""
        items = {p: v for p, v in self.find(f"{pattern}.*").items() if isinstance(p[-1], int)}
        return {p: v for p, v in (self.find(pattern) | items).items() if v and isinstance(v, str)}

    def keys(self, pattern: str) -> dict[Path, str]:
        return {path: path[-1] for path in self.find(f"{pattern}.*") if isinstance(path[-1], str)}


def _entries(value: object) -> Iterable[tuple[str | int, object]]:
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def read_outline(text: str) -> Outline:
    try:
        _refuse_unsafe(text)
        root = yaml.compose(text, yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = ", ".join(filter(None, (error.context, error.problem)))
        advice = " Put text with a colon in quotes." if "mapping values" in cause else ""
        raise Invalid(f"line {line}: this is not valid YAML: {cause}.{advice}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise Invalid(f"line {line}: this is not valid YAML: {error.reason}.") from None
    if not isinstance(root, yaml.MappingNode):
        raise Invalid("line 1: the document needs one of `company:`, `playbook:` and `policy:`.")
    outline = Outline(None, {(): 1}, [])
    outline.value = _value(root, (), outline)
    return outline


def _refuse_unsafe(text: str) -> None:
    """Before anything is built: a few aliases can stand for billions of values."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        place = f"line {event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.AliasEvent):
            raise Invalid(f"{place}: aliases are not allowed. Write the value out.")
        if getattr(event, "tag", None):
            raise Invalid(f"{place}: tags are not allowed. Put text that starts with ! in quotes.")
        if depth > _MAX_DEPTH:
            raise Invalid(f"{place}: the document is nested more than {_MAX_DEPTH} deep.")
        if isinstance(event, yaml.ScalarEvent) and "\0" in event.value:
            raise Invalid(f"{place}: text may not hold a NUL character.")


def _value(node: yaml.Node, path: Path, outline: Outline) -> object:
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag.endswith(":null") else node.value
    if isinstance(node, yaml.SequenceNode):
        outline.lines |= {(*path, n): item.start_mark.line + 1 for n, item in enumerate(node.value)}
        return [_value(item, (*path, n), outline) for n, item in enumerate(node.value)]
    mapping = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise Invalid(f"line {line}: {dotted(path)}: a key must be plain text.")
        if (inner := (*path, key.value)) in outline.lines:
            outline.repeated.append((line, inner))
        else:
            outline.lines[inner] = line
            mapping[key.value] = _value(value, inner, outline)
    return mapping


def dotted(path: Path) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in path)
    return "".join(parts).removeprefix(".") or "the document"
