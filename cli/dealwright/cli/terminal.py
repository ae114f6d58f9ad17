"""Printing. Much of what is printed was typed by a stranger, so a string is only ever text.

The consoles read no markup; style with `Text`. Pass outside text through `text` or `line`, which
make terminal escapes visible instead of obeyed.
"""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from dealwright.cli.errors import Failure

if TYPE_CHECKING:
    from rich.progress import Progress
    from rich.status import Status

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

# Control characters but tab and newline, and the marks that reorder text on screen.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def text(value: object, style: str = "") -> Text:
    shown = "" if value is None else str(value).replace("\r\n", "\n")
    return Text(_CONTROLS.sub("\ufffd", shown), style=style)


def line(value: object, style: str = "") -> Text:
    """As `text`, on one line, so that it cannot pose as the next row."""
    return text(" ".join(text(value).plain.split()), style)


def table(*columns: str | Column) -> Table:
    return Table(*columns, box=None, header_style="dim", pad_edge=False)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def succeed(message: str) -> None:
    out.print(Text("✓", "green"), text(message), soft_wrap=True)


def conclude(message: str, data: Any, as_json: bool) -> None:
    """Say that it worked or, for `--json`, print what came of it."""
    if as_json:
        print_json(data)
    else:
        succeed(message)


def working(step: str) -> "Status":
    """Around a slow step: a spinner on a terminal, and elsewhere a line as it begins."""
    if not err.is_terminal:
        hint(step)
    return err.status(step)


def progress() -> "Progress":
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    return Progress(*columns, console=err, transient=True, disable=not err.is_terminal)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def hint(message: str) -> None:
    err.print(text(message, "dim"), soft_wrap=True)


def complain(message: str) -> None:
    err.print(Text("Error:", "bold red"), text(message), soft_wrap=True)


def confirm(question: str) -> None:
    """Ends the command unless the answer, typed or piped, is yes."""
    with suppress(typer.Abort):  # There was no answer.
        if typer.confirm(line(question).plain, err=True):
            return
    raise Failure("Nothing was done. In a script, --yes goes on without asking.")


def heading(title: str) -> None:
    out.print()
    out.print(text(title, "bold"))


def fields(values: Mapping[str, object]) -> None:
    """Labelled lines that the terminal alone wraps, so that a long link stays whole."""
    width = max(map(len, values))
    for label, value in values.items():
        out.print(Text(f"  {label:{width}} ", "dim"), line(value), soft_wrap=True)


def suggest(title: str, commands: Mapping[str, str]) -> None:
    """Commands to copy, each with what it does."""
    heading(title)
    program = _invocation()
    commands = {each.replace("dealwright ", f"{program} "): what for each, what in commands.items()}
    width = max(map(len, commands))
    for command, purpose in commands.items():
        padded = text(f"  {command:{width}} ", "cyan")
        out.print(padded, text(f"# {purpose}", "dim"), soft_wrap=True)


def _invocation() -> str:
    """What to type in any terminal to run this program, for the same home.

    After `make demo`, it is not on PATH.
    """
    program = "dealwright" if shutil.which("dealwright") else shlex.quote(sys.argv[0])
    home = os.environ.get("DEALWRIGHT_HOME")
    return f"DEALWRIGHT_HOME={shlex.quote(home)} {program}" if home else program
