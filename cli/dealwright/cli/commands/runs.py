"""`runs`, `reviews`, `redrive` and `cancel`."""

from typing import Annotated, Any, Literal

import typer

from dealwright.cli.app import JsonOption, Panel, RunArgument, TenantOption, app, run_id
from dealwright.cli.client import Api, Json, connect
from dealwright.cli.errors import Failure
from dealwright.cli.run_ids import whole_id
from dealwright.cli.run_list import cards_table
from dealwright.cli.run_view import as_judged_now, show_history, show_run
from dealwright.cli.terminal import conclude, counted, hint, out, print_json, suggest

Status = Literal["queued", "working", "needs_review", "waiting", "failed", "done"]
Limit = Annotated[int, typer.Option(min=0, help="How many to list; 0 lists all.")]

_PAGE = 500
_REMEDIES = {
    "opt_out": {"dismiss": "opt the address out for good", "reopen": "it is a lead after all"},
    "complaint": {"dismiss": "you have dealt with it", "reopen": "it is a lead after all"},
    "reply": {"dismiss": "you have dealt with it"},
    "declined": {"reopen": "price it again", "dismiss": "give no quote"},
    "refused": {"reopen": "try again", "dismiss": "give up"},
    "unknown": {"resend": "it did not arrive", "dismiss --was-sent": "it did"},
}


@app.command(rich_help_panel=Panel.DECIDE)
def runs(
    id: Annotated[str | None, typer.Argument(parser=run_id, help="Show this run in full.")] = None,
    status: Annotated[Status | None, typer.Option(help="Only runs with this status.")] = None,
    search: Annotated[
        str | None, typer.Option(metavar="WORDS", help="In name, address, company or summary.")
    ] = None,
    limit: Limit = 50,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """List runs, newest first, or show one with its facts, plan, proposal and history."""
    api = connect(tenant)
    id = id and whole_id(api, id)
    if id and as_json:
        print_json(api.get(f"/v1/runs/{id}"))
    elif id:
        _show(api, id, tenant)
    else:
        cards, more = _cards(api, "board", limit, status=status, q=search)
        _list(cards, more, as_json, "No runs match." if status or search else "No runs yet.")


@app.command(rich_help_panel=Panel.DECIDE)
def reviews(limit: Limit = 50, tenant: TenantOption = None, as_json: JsonOption = False) -> None:
    """List the runs that wait for a person, oldest first."""
    cards, more = _cards(connect(tenant), "inbox", limit)
    _list(cards, more, as_json, "Nothing waits for a person.")
    if cards and not as_json:
        hint(f"Read one: dealwright runs {cards[0]['id']}{_naming(tenant)}")


@app.command(rich_help_panel=Panel.OPERATE)
def redrive(
    id: Annotated[str | None, typer.Argument(parser=run_id, help="The failed run.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every failed run.")] = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let the agents that failed on a run try again."""
    if bool(id) == every:
        raise Failure("Name one run, or give --all. `dealwright runs --status failed` lists them.")
    api = connect(tenant)
    if id:
        ids = [whole_id(api, id)]
    else:
        ids = [card["id"] for card in _cards(api, "board", 0, status="failed")[0]]
    redriven = [api.post(f"/v1/runs/{each}/redrive", {}) for each in ids]
    conclude(f"Redrove {counted(len(ids), 'run')}.", redriven, as_json)


@app.command(rich_help_panel=Panel.OPERATE)
def cancel(
    id: RunArgument,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the log.")] = "",
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """End a run and its follow-ups. What it has already done stands."""
    api = connect(tenant)
    run = api.post(f"/v1/runs/{whole_id(api, id)}/cancel", {"note": note})
    conclude(f"Run {run['id']} has ended: {run['outcome']}.", run, as_json)


def _cards(api: Api, view: str, limit: int, **filters: Any) -> tuple[list[Json], bool]:
    """Up to `limit` cards, and whether there are more."""
    cards: list[Json] = []
    after = None
    while True:
        size = min(limit - len(cards), _PAGE) if limit else _PAGE
        page = api.get(f"/v1/views/{view}", limit=size, after=after, **filters)
        cards += page["cards"]
        if (after := page["next"]) is None or len(cards) == limit:
            return cards, after is not None


def _list(cards: list[Json], more: bool, as_json: bool, if_none: str) -> None:
    if as_json:
        print_json(cards)
    else:
        out.print(cards_table(cards) if cards else if_none)
    if more:
        hint(f"These are the first {len(cards):,}. --limit 0 lists all.")


def _show(api: Api, id: str, tenant: str | None) -> None:
    view = api.get(f"/v1/views/runs/{id}")
    run = as_judged_now(api, view["run"])
    show_run(run)
    show_history(view["timeline"])
    if run["traceparent"]:
        hint(f"Its trace id is {run['traceparent'].split('-')[1]}.")
    review = f"dealwright review{_naming(tenant)} {run['id']}"
    if run["review"]:
        seen = f"--hash {run['review']['hash'][:8]}"
        approve = {f"{review} approve {seen}": "as it stands"} if run["review"]["role"] else {}
        others = {f"{review} edit {seen}": "in your editor", f"{review} reject {seen}": "for good"}
        suggest("Decide", approve | others)
    elif run["failures"]:
        suggest("Next", {f"dealwright redrive{_naming(tenant)} {run['id']}": "try again"})
    elif remedies := _REMEDIES.get(run["attention"]):
        suggest("Decide", {f"{review} {action}": effect for action, effect in remedies.items()})


def _naming(tenant: str | None) -> str:
    return f" --tenant {tenant}" if tenant else ""
