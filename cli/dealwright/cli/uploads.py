"""Sending a file with a progress bar, and showing the report that accounts for its rows."""

from pathlib import Path
from typing import Any

from rich.text import Text

from dealwright.cli.client import Api, Json, given
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import counted, line, out, progress

_UPLOAD_SECONDS = 900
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


def upload(api: Api, path: str, file: Path, **options: Any) -> Json:
    params = given(name=file.name, **options)
    remarks = []
    with progress() as bar, file.open("rb") as content:
        task = bar.add_task(line(file.name).plain, total=None)
        for step in api.steps(path, params=params, content=content, timeout=_UPLOAD_SECONDS):
            bar.update(task, completed=step["done"], total=step["rows"])
            remarks += step["remarks"]
            if "problem" in step:
                raise Failure(step["problem"])
            if "report" in step:
                return {**step["report"], "remarks": remarks}
    raise Failure("The answer broke off. It is safe to repeat.")


def show(report: Json, *, columns: bool = False) -> None:
    outcomes, words = report["outcomes"], _IN_A_DRY_RUN if report["dry_run"] else {}
    counts = [
        Text(f"{outcomes[outcome]:,} {words.get(outcome, outcome)}", colour)
        for outcome, colour in _OUTCOMES.items()
        if outcome in outcomes
    ]
    mark = Text("!", "bold red") if "refused" in outcomes else Text("✓", "green")
    size = f"{counted(report['rows'], 'row')} of {report['kind'].replace('_', ' ')}"
    heading = Text.assemble(mark, " ", line(report["file"], "bold"), f": {size}")
    if counts:
        heading += Text(": ") + Text(", ").join(counts)
    out.print(heading, soft_wrap=True)
    others = ", ".join(report["properties"])
    if columns:
        _detail(f"read as {report['format']}, with the header on line {report['header_line']}")
        _detail(", ".join(f"{header} → {field}" for header, field in report["columns"].items()))
    if unused := ", ".join(report["unused"]):
        _detail(f'not used: {unused}. Name one with --map "HEADER=FIELD"', "yellow")
    if others and columns:
        _detail(f"other columns: {others}")
    if "started" in outcomes and "message" not in report["columns"].values():
        _detail("no message column was found, so no draft can answer what its lead wrote", "yellow")
        if others:
            _detail(f'not recognised: {others}. Name one with --map "HEADER=message"', "yellow")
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
