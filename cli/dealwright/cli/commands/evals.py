"""`eval`: how well the rules, a model or a prompt do on labelled cases."""

from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dealwright.cli.app import JsonOption, Panel, app
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import err, print_json

if TYPE_CHECKING:
    from dealwright.infra.evals.marks import Mark
    from dealwright.infra.evals.sets import Set
    from dealwright.runtime.settings import Settings


@app.command("eval", rich_help_panel=Panel.GOVERN)
def evaluate(
    folder: Annotated[
        Path | None,
        typer.Argument(exists=True, file_okay=False, help="Your own set. Else the golden sets."),
    ] = None,
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            show_default="as configured",
            help="`rules` or provider:name, for every agent. Give it twice to compare.",
        ),
    ] = None,
    prompt: Annotated[
        list[str] | None,
        typer.Option(metavar="AGENT=FILE", help="Compare this prompt with the one in use."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Only cases whose id fits, such as `lead-tr-*`."),
    ] = None,
    at_once: Annotated[int, typer.Option(min=1, metavar="N", help="Cases at a time.")] = 4,
    as_json: JsonOption = False,
) -> None:
    """Run labelled cases through the agents and the gate. It needs no servers and sends nothing."""
    from dealwright.cli import eval_report
    from dealwright.contracts.problems import Problem
    from dealwright.infra.evals.sets import golden_set, own_set

    try:
        cases = _chosen(own_set(folder) if folder else golden_set(), only or ["*"])
        contenders = _contenders(model or [], prompt or [])
        results = {name: _play(name, cases, each, at_once) for name, each in contenders.items()}
    except Problem as problem:
        raise Failure(str(problem)) from problem
    if as_json:
        print_json(eval_report.as_data(results))
    else:
        eval_report.show(results)


def _chosen(cases: "Set", patterns: list[str]) -> "Set":
    def fits(id: str) -> bool:
        return any(fnmatchcase(id, pattern) for pattern in patterns)

    leads = [case for case in cases.leads if fits(case.id)]
    requests = [case for case in cases.requests if fits(case.id)]
    if not (leads or requests):
        raise Failure(f"No case's id fits {' or '.join(patterns)}.")
    return replace(cases, leads=leads, requests=requests)


def _contenders(models: list[str], prompts: list[str]) -> dict[str, "Settings"]:
    from typing import get_args

    from dealwright.cli.hosting import read_settings
    from dealwright.runtime.settings.models import ModelAgent

    agents, configured = get_args(ModelAgent), read_settings()
    # As each agent's own choice, so that the configured key reaches no other provider.
    contenders = {
        name: configured.model_copy(update={"models": _for_all(agents, name)}) for name in models
    } or {"as configured" if configured.models else configured.model: configured}
    if not prompts:
        return contenders
    files = {agent: file for agent, _, file in (each.partition("=") for each in prompts)}
    changed = {"prompts": read_settings(prompts=files).prompts}
    with_prompts = {
        f"{name} with {', '.join(Path(file).name for file in files.values())}": each.model_copy(
            update=changed
        )
        for name, each in contenders.items()
        if any(map(each.model_for, agents))
    }
    if not with_prompts:
        raise Failure("The rules have no prompts. Name a model with --model.")
    return contenders | with_prompts


def _for_all(agents: tuple[str, ...], name: str) -> dict[str, object]:
    from pydantic import ValidationError

    from dealwright.runtime.settings.models import ModelChoice

    try:
        return dict.fromkeys(agents, ModelChoice(model=name))
    except ValidationError as error:
        raise Failure(f"--model {name}: {error.errors()[0]['ctx']['error']}.") from None


def _play(name: str, cases: "Set", settings: "Settings", at_once: int) -> list["Mark"]:
    import asyncio

    from rich.markup import escape
    from rich.progress import Progress

    from dealwright.infra.evals.running import evaluate
    from dealwright.runtime.models.failures import Misconfigured

    with Progress(console=err, transient=True, disable=not err.is_terminal) as progress:
        bar = progress.add_task(escape(name), total=len(cases.leads) + len(cases.requests))
        try:
            return asyncio.run(evaluate(cases, settings, at_once, lambda _: progress.advance(bar)))
        except Misconfigured as error:
            raise Failure(f"{name}: {error}") from error
