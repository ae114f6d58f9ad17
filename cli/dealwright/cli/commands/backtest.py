"""`policy backtest`: what a policy would have changed."""

from typing import Annotated, Literal

import typer

from dealwright.cli.app import JsonOption, TenantOption, YamlArgument, policy, read_text
from dealwright.cli.client import Api, Json, connect
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import counted, hint, line, out, print_json, table, text, working

_SHOWN = 30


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
    if not result["differences"]:
        return
    rows = table("Run", "Who", "Was", "Would be", "Changes")
    rows.columns[0].no_wrap = rows.columns[-1].no_wrap = True
    for each in result["differences"][:_SHOWN]:
        was, would_be = each["was"], each["would_be"]
        reasons = _only_in(would_be, was, "+") + _only_in(was, would_be, "-")
        cells = each["run"], each["who"], was["route"], would_be["route"]
        rows.add_row(*map(line, cells), text("\n".join(reasons)))
    out.print(rows)
    hint("A reason with + would be new, and one with - would be gone. The others stay.")
    if result["changed"] > _SHOWN:
        hint(f"These are the newest {_SHOWN}. --json lists up to 1,000.")
    out.print()


def _only_in(this: Json, other: Json, mark: str) -> list[str]:
    codes = {each["code"] for each in this["reasons"]} - {each["code"] for each in other["reasons"]}
    return [mark + code for code in sorted(codes)]


def _show_counts(result: Json, mode: str | None) -> None:
    before, added, saved = (result[f"reviews_{n}"] for n in ("before", "added", "saved"))
    out.print(
        f"Reviews: {before:,} → {before + added - saved:,} ({added:,} added, {saved:,} saved)."
    )
    if mode:
        mode_added, mode_saved = result["added_by_mode"], result["saved_by_mode"]
        out.print(f"  By {mode} mode alone: {mode_added:,} added, {mode_saved:,} saved.")
        out.print(f"  By this policy: {added - mode_added:,} added, {saved - mode_saved:,} saved.")
    replayed, others = counted(result["replayed"], "proposal"), result["changed"] - added - saved
    out.print(f"Of {replayed}, {others:,} would change only in who decides, or why.")
    if from_files := result["reviewed_as_file"]:
        out.print(f"{from_files:,} came from a file, and would wait under any policy or mode.")
    if result["older"]:
        hint(f"Only the newest {result['runs']:,} runs were read.")
    if (waiting := result["reviewed_by_mode"]) and not mode:
        hint(f"{waiting:,} arrived in review or shadow mode, where all wait. Try --mode auto.")
