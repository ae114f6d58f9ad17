"""`watch` and `rebuild`."""

import json
from datetime import datetime
from typing import Annotated

import typer

from dealwright.cli.app import JsonOption, Panel, TenantOption, app
from dealwright.cli.client import Json, connect
from dealwright.cli.following import follow
from dealwright.cli.run_list import sender, state
from dealwright.cli.terminal import conclude, hint, line, out, working


@app.command(rich_help_panel=Panel.DECIDE)
def watch(
    cursor: Annotated[
        str | None, typer.Option(help="Start after this cursor, from a view or from `--json`.")
    ] = None,
    notes: Annotated[bool, typer.Option("--notes", help="Show the agents' notes too.")] = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Follow runs as they move. It resumes by itself after a lost connection."""
    mode = None
    for message in follow(connect(tenant), cursor):
        if message["type"] == "progress":
            if notes:
                _show_notes(message, as_json)
            continue
        changed, mode = message["mode"] != mode, message["mode"]
        if as_json:
            if changed or message["cards"]:
                print(json.dumps(message), flush=True)
            continue
        if changed:
            hint(f"Watching, in {mode} mode. Ctrl-C ends.")
        for card in message["cards"]:
            _show_card(card)


@app.command(rich_help_panel=Panel.OPERATE)
def rebuild(tenant: TenantOption = None, as_json: JsonOption = False) -> None:
    """Make a tenant's board, inbox and funnel again from the log, while the product runs."""
    api = connect(tenant)
    with working("Folding every run again"):
        rebuilt = api.post("/v1/views/rebuild", timeout=None)
    said = f"Rebuilt the views. Runs: {rebuilt['runs']:,}; corrected: {rebuilt['corrected']:,}."
    conclude(said, rebuilt, as_json)


def _show_card(card: Json) -> None:
    time = datetime.fromisoformat(card["updated_at"]).astimezone()
    detail = ", ".join(card["due"] or card["reasons"]).replace("_", " ") or card["note"]
    status = state(card)
    status.align("left", len("needs review"))
    parts = (line(f"{time:%H:%M:%S}", "dim"), line(card["id"], "cyan"), status, sender(card))
    out.print(*parts, line(detail, "dim"), sep="  ", soft_wrap=True)


def _show_notes(message: Json, as_json: bool) -> None:
    if as_json:
        print(json.dumps(message), flush=True)
        return
    for note in message["notes"]:
        shown = line(f"{note['run']} {note['agent']}: {note['text']}", "dim")
        out.print(" " * len("00:00:00 "), shown, soft_wrap=True)
