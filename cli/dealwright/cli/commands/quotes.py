"""`quote`: a buyer's words in."""

from typing import Annotated

import typer

from dealwright.cli.app import JsonOption, Panel, TenantOption, app, read_text
from dealwright.cli.client import connect
from dealwright.cli.errors import Failure
from dealwright.cli.run_ids import whole_id
from dealwright.cli.run_view import show_run
from dealwright.cli.terminal import hint, print_json, succeed
from dealwright.cli.waiting import settled


@app.command(rich_help_panel=Panel.FEED)
def quote(
    file: Annotated[
        typer.FileText,
        typer.Argument(encoding="utf-8-sig", help="The buyer's words, or - for standard input."),
    ],
    email: Annotated[str, typer.Option(help="The buyer's address.")],
    account: Annotated[
        str, typer.Option(help="The CRM's id, name or domain. It must fit the address.")
    ] = "",
    thread: Annotated[str, typer.Option(help="To answer a question: its thread's first run.")] = "",
    wait: Annotated[bool, typer.Option("--wait", help="Wait, and print the result.")] = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a run for a quote request. It ends in a priced quote, or in a question."""
    from dealwright.contracts.requests import MAX_MESSAGE

    text = read_text(file, MAX_MESSAGE + 1)
    if len(text) > MAX_MESSAGE:
        raise Failure(f"{file.name} is longer than a request may be: {MAX_MESSAGE:,} characters.")
    api = connect(tenant)
    thread = thread and whole_id(api, thread)
    run = api.post(
        "/v1/quotes", {"account": account, "email": email, "text": text, "thread": thread}
    )
    if wait:
        [run] = settled(api, [run["id"]])
    if as_json:
        print_json(run)
    elif wait:
        show_run(run)
    else:
        succeed(f"Started run {run['id']}.")
        hint(f"`dealwright runs {run['id']}` shows what comes of it.")
    if not as_json and (run["review"] or not wait):
        hint("You may not approve your own request. To try it alone, use `review --as NAME`.")
