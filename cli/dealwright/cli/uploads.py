"""Sending a file with a progress bar, and showing the report that accounts for its rows."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.text import Text

from dealwright.cli.client import Api, checked
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import err, line, out

Report = dict[str, Any]

_REMARKS_SHOWN = 20
_OUTCOMES = {
    "created": "green",
    "started": "green",
    "updated": "cyan",
    "unchanged": "",
    "skipped": "",
    "refused": "red",
}
_IN_A_DRY_RUN = {"created": "to create", "updated": "to update", "started": "to start"}


def upload(api: Api, path: str, file: Path, **options: Any) -> Report:
    import httpx
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    params = {"name": file.name} | {name: value for name, value in options.items() if value}
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    remarks = []
    try:
        with (
            Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar,
            file.open("rb") as content,
        ):
            task = bar.add_task(line(file.name).plain, total=None)
            with api.http.stream(
                "POST",
                path,
                params=params,
                content=content,
                headers={"Accept": "application/x-ndjson"},
                timeout=httpx.Timeout(900, connect=5),
            ) as response:
                for step in _lines(checked(response).iter_bytes()):
                    bar.update(task, completed=step["done"], total=step["rows"])
                    remarks += step["remarks"]
                    if "problem" in step:
                        raise Failure(step["problem"])
                    if "report" in step:
                        return {**step["report"], "remarks": remarks}
    except httpx.TransportError as error:
        raise Failure(f"Lost Dealwright at {api.url} ({error}). It is safe to repeat.") from error
    raise Failure("The answer broke off. It is safe to repeat.")


def _lines(chunks: Iterator[bytes]) -> Iterator[Any]:
    """httpx's own `iter_lines` also splits at U+2028, which a cell can hold."""
    pending = b""
    for chunk in chunks:
        *complete, pending = (pending + chunk).split(b"\n")
        yield from map(json.loads, complete)


def show(report: Report, *, columns: bool = False) -> None:
    outcomes, words = report["outcomes"], _IN_A_DRY_RUN if report["dry_run"] else {}
    counts = [
        Text(f"{outcomes[outcome]:,} {words.get(outcome, outcome)}", colour)
        for outcome, colour in _OUTCOMES.items()
        if outcome in outcomes
    ]
    mark = Text("!", "bold red") if "refused" in outcomes else Text("✓", "green")
    size = f"{report['rows']:,} row{'s' * (report['rows'] != 1)} of {report['kind']}".replace(
        "_", " "
    )
    heading = Text.assemble(
        mark, " ", line(report["file"], "bold"), f": {size}", ": " * bool(counts)
    )
    out.print(heading + Text(", ").join(counts), soft_wrap=True)
    if columns:
        _detail(f"read as {report['format']}, with the header on line {report['header_line']}")
        _detail(", ".join(f"{header} → {field}" for header, field in report["columns"].items()))
    if columns and report["properties"]:
        _detail(f"kept as properties: {', '.join(report['properties'])}")
    if report["other_sheets"]:
        _detail(f"sheets not read (see --sheet): {', '.join(report['other_sheets'])}", "yellow")
    if report["opt_outs"]:
        verb = "to add" if report["dry_run"] else "added"
        _detail(f"{report['opt_outs']:,} {verb} to the suppression list", "")
    for reason, count in report["skipped"].items():
        _detail(f"{count:,} skipped: {reason}")
    for level, style in (("refused", "red"), ("warning", "yellow")):
        remarks = [remark for remark in report["remarks"] if remark["level"] == level]
        for remark in remarks[:_REMARKS_SHOWN]:
            _detail(f"line {remark['line']} {level}: {remark['reason']}", style)
        if hidden := len(remarks[_REMARKS_SHOWN:]):
            _detail(f"and {hidden:,} more, which --json lists", style)


def _detail(message: str, style: str = "dim") -> None:
    out.print(Text("  ") + line(message, style), soft_wrap=True)
