"""`python -m dealwright.cli.reference PAGE` rewrites the page's reference from the commands."""

import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from dealwright.cli.main import command

MARKER = "<!-- The rest is written by `make docs`. -->"
_SHARED = {"--tenant", "--json"}


def updated(page: str) -> str:
    return "\n\n".join([page.partition(MARKER)[0] + MARKER, *_sections(command())]) + "\n"


def _sections(group: Any, prefix: str = "") -> Iterator[str]:
    for name, each in group.commands.items():
        if hasattr(each, "commands"):
            yield from _sections(each, f"{prefix}{name} ")
            continue
        yield f"### {prefix}{name}"
        arguments = [_name(p) for p in each.params if p.param_type_name == "argument"]
        shared = [f"[{p.opts[0]}]" for p in each.params if p.opts[0] in _SHARED]
        yield f"`{' '.join(['dealwright', prefix + name, *arguments, *shared])}`"
        yield inspect.cleandoc(each.help)
        rows = [_row(p) for p in each.params if p.opts[0] not in _SHARED]
        if rows := [row for row in rows if row]:
            yield "\n".join(["| Parameter | Meaning |", "|---|---|", *rows])


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        value = "" if parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
        return f"{parameter.opts[0]}{value}"
    name = parameter.name.upper() + "…" * (parameter.nargs == -1)
    return name if parameter.required else f"[{name}]"


def _row(parameter: Any) -> str:
    notes = [(parameter.help or "").replace("|", "\\|")]
    if choices := _choices(parameter.type_descriptor.annotation):
        notes.append(f"One of {', '.join(f'`{choice}`' for choice in choices)}.")
    shown = parameter.show_default
    if default := shown if isinstance(shown, str) else parameter.default:
        notes.append(f"Default: `{default}`.")
    meaning = " ".join(filter(None, notes))
    return meaning and f"| `{_name(parameter)}` | {meaning} |"


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]


if __name__ == "__main__":
    page = Path(sys.argv[1])
    page.write_text(updated(page.read_text("utf-8")), "utf-8")
