"""`import` and `leads`: files in."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from dealwright.cli.app import JsonOption, Panel, TenantOption, YesOption, app
from dealwright.cli.client import connect
from dealwright.cli.errors import ApiRefusal
from dealwright.cli.run_list import runs_table
from dealwright.cli.terminal import complain, confirm, counted, hint, out, print_json
from dealwright.cli.uploads import show, upload
from dealwright.cli.waiting import settled

_reading = partial(typer.Option, rich_help_panel="Where the file does not say")
Map = Annotated[
    list[str] | None,
    _reading("--map", metavar="HEADER=FIELD", help="Name a column's field, or `ignore` it."),
]
Dates = Annotated[
    Literal["day-first", "month-first"] | None, _reading(help="How to read 01/02/2026.")
]
Decimals = Annotated[Literal["point", "comma"] | None, _reading(help="The decimal mark.")]
Encoding = Annotated[
    str | None, _reading(metavar="NAME", help="If not UTF-8, such as windows-1252.")
]
SheetOption = Annotated[str | None, _reading(metavar="NAME", help="The worksheet to read.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen; change nothing.")]


@app.command("import", rich_help_panel=Panel.FEED)
def import_files(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="CSV or xlsx.")],
    dry_run: DryRun = False,
    kind: Annotated[str | None, _reading(help="Such as accounts, products or opt_outs.")] = None,
    mapping: Map = None,
    dates: Dates = None,
    decimal: Decimals = None,
    encoding: Encoding = None,
    sheet: SheetOption = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Load CRM exports, price lists, stock and do-not-contact lists. Never starts a run.

    Files can come in any order, and importing again updates. Exits with 1 if a row or a file
    was refused; the rest is still stored.
    """
    send = partial(upload, connect(tenant), "/v1/imports", dry_run=dry_run, kind=kind, map=mapping)
    reports = []
    for file in files:
        try:
            reports.append(send(file, dates=dates, decimal=decimal, encoding=encoding, sheet=sheet))
        except ApiRefusal as refused:
            if refused.status not in (413, 422):
                raise
            reports.append({"file": file.name, "error": refused.problem["detail"]})
            complain(f"{file.name}: {refused.problem['detail']}")
        else:
            if not as_json:
                show(reports[-1], columns=dry_run)
    if as_json:
        print_json(reports)
    elif dry_run:
        hint("A dry run: nothing was stored.")
    if any("error" in report or "refused" in report["outcomes"] for report in reports):
        raise typer.Exit(1)


@app.command(rich_help_panel=Panel.FEED)
def leads(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Leads or contacts.")],
    yes: YesOption = False,
    everyone: Annotated[
        bool, typer.Option("--all", help="Include closed, converted and contacted leads.")
    ] = False,
    wait: Annotated[bool, typer.Option("--wait", help="Wait, and print the results.")] = False,
    dry_run: DryRun = False,
    mapping: Map = None,
    encoding: Encoding = None,
    sheet: SheetOption = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a run for each new lead in a file. Each waits for a review before any mail leaves."""
    api = connect(tenant)
    options = {"all": everyone, "map": mapping, "encoding": encoding, "sheet": sheet}
    send = partial(upload, api, "/v1/lead-files", file, **options)
    if not (yes or dry_run):
        preview = send(dry_run=True)
        if count := preview["outcomes"].get("started"):
            with redirect_stdout(sys.stderr):
                show(preview)
            confirm(f"Start {counted(count, 'run')}?")
    report = send(dry_run=dry_run)
    runs = settled(api, report["runs"]) if wait and not dry_run else None
    if as_json:
        print_json(report if runs is None else report | {"results": runs})
        return
    show(report, columns=dry_run)
    if runs:
        out.print(runs_table(runs))
    if not everyone and report["skipped"].keys() & {"closed", "converted", "already contacted"}:
        hint("--all includes closed, converted and contacted leads.")
    if "started" in report["outcomes"] and not dry_run:
        hint("Decide on the drafts with `dealwright reviews`.")
