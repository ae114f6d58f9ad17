"""`policy backtest`: what a policy would have changed."""

from typing import Annotated, Literal

import typer

from dealwright.cli.app import JsonOption, TenantOption, YamlArgument, policy, read_text
from dealwright.cli.client import Api, Json, connect
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import counted, hint, line, out, print_json, working

_SHOWN = 30
_ROUTES = {
    "automatic": "no review",
    "reviewer": "a reviewer decides",
    "manager": "a manager decides",
    "admin": "an admin decides",
    "nobody": "nobody may approve",
    "blocked": "disqualified",
}


@policy.command()
def backtest(
    file: YamlArgument,
    mode: Annotated[
        Literal["auto", "review"] | None,
        typer.Option(help="As if every run had arrived in this mode, not the one that it met."),
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", help="How many of the newest runs.")] = 100_000,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay past proposals through the gate under another policy. Nothing is changed."""
    result = _replay(connect(tenant), {"text": read_text(file), "mode": mode, "runs": runs})
    if as_json:
        print_json(result)
    else:
        _show_differences(result)
        _show_counts(result, mode)


def _replay(api: Api, trial: Json) -> Json:
    with working("Replaying") as status:
        for so_far in api.steps("/v1/policy/backtest", json=trial):
            if so_far["done"]:
                return so_far
            status.update(f"Replaying: {so_far['runs']:,} runs")
    raise Failure("The backtest broke off before its end. Try again.")


def _show_differences(result: Json) -> None:
    for each in result["differences"][:_SHOWN]:
        was, would_be = each["was"], each["would_be"]
        before, after = _ROUTES[was["route"]], _ROUTES[would_be["route"]]
        routes = f"{before} → {after}" if before != after else f"{after}, for other reasons"
        out.print(line(f"{each['run']} {each['who']}: {routes}", "bold"), soft_wrap=True)
        for label, this, other in (("New", would_be, was), ("Gone", was, would_be)):
            for message in _only_in(this, other):
                out.print(f"  {label}:", line(message), soft_wrap=True)
    changed, replayed = result["changed"], counted(result["replayed"], "proposal")
    out.print(f"\n{changed:,} of {replayed} would go differently.")
    if changed > _SHOWN:
        out.print(f"Only the newest {_SHOWN} are above. --json lists up to 1,000.")
    if left_out := result["runs"] - result["replayed"]:
        out.print(f"Not replayed: {counted(left_out, 'run')} with no proposal, or erased.")
    if result["older"]:
        out.print(f"Only the newest {result['runs']:,} runs were read.")


def _only_in(this: Json, other: Json) -> list[str]:
    shared = {each["code"] for each in other["reasons"]}
    return [
        each["message"] or each["code"] for each in this["reasons"] if each["code"] not in shared
    ]


def _show_counts(result: Json, mode: str | None) -> None:
    before, added, saved = (result[f"reviews_{n}"] for n in ("before", "added", "saved"))
    out.print(
        f"Reviews: {before:,} → {before + added - saved:,} ({added:,} added, {saved:,} saved)."
    )
    if mode:
        for label, by in ((f"By {mode} mode alone", "mode"), ("Then by this policy", "policy")):
            added, saved = result[f"added_by_{by}"], result[f"saved_by_{by}"]
            out.print(f"  {label}: {added:,} added, {saved:,} saved.")
    if from_files := result["reviewed_as_file"]:
        out.print(f"{from_files:,} came from a file, and would wait under any policy or mode.")
    if (waiting := result["reviewed_by_mode"]) and not mode:
        hint(f"{waiting:,} arrived in review or shadow mode, where all wait. Try --mode auto.")
