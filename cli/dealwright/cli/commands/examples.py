"""`edits` and `examples`: what reviewers changed, and what the writer's model learns from it."""

import json
from typing import Annotated, Any

import typer

from dealwright.cli.app import JsonOption, Panel, RunArgument, TenantOption, app
from dealwright.cli.client import connect
from dealwright.cli.run_ids import whole_id
from dealwright.cli.terminal import heading, hint, out, print_json, text

examples = typer.Typer(help="The edits that the writer's model is shown.", no_args_is_help=True)
app.add_typer(examples, name="examples", rich_help_panel=Panel.GOVERN)


@app.command(rich_help_panel=Panel.GOVERN)
def edits(tenant: TenantOption = None) -> None:
    """Export reviewers' edits as before-and-after pairs, one JSON object a line."""
    api, after = connect(tenant), 0
    while after is not None:
        page = api.get("/v1/edits", after=after)
        for edit in page["edits"]:
            print(json.dumps(edit))
        after = page["next"]


@examples.command("show")
def show_examples(tenant: TenantOption = None, as_json: JsonOption = False) -> None:
    """Show the examples as the model sees them."""
    _show(connect(tenant).get("/v1/examples"), as_json)


@examples.command()
def pick(
    run: RunArgument,
    strip: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Take these words out too.")
    ] = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a run's edit an example, without its names, addresses, links and numbers."""
    api = connect(tenant)
    _show(api.post("/v1/examples", {"run": whole_id(api, run), "strip": strip or []}), as_json)


@examples.command()
def drop(run: RunArgument, tenant: TenantOption = None, as_json: JsonOption = False) -> None:
    """Stop showing a run's edit to the model."""
    api = connect(tenant)
    _show(api.request("DELETE", f"/v1/examples/{whole_id(api, run)}"), as_json)


def _show(kept: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(kept)
        return
    for run, pair in kept["by_run"].items():
        for side in ("before", "after"):
            heading(f"{run}, {side}")
            out.print(text(pair[side]))
    if not kept["by_run"]:
        hint("There are no examples. `dealwright edits` lists the runs to pick from.")
