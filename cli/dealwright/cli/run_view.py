"""One run in full: what was asked, what the agents found and propose, and who did what."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from difflib import ndiff

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from dealwright.cli.client import Api, Json
from dealwright.cli.errors import ApiRefusal
from dealwright.cli.run_list import state
from dealwright.cli.terminal import heading, line, out, text

_WIDTH = 100  # Longer lines of prose are hard to read.


def as_judged_now(api: Api, run: Json) -> Json:
    """With its review's reasons and role under today's policy, by which an approval is judged."""
    if not (review := run["review"]):
        return run
    approval = {"action": "approve", "hash": review["hash"]}
    try:
        now = api.post(f"/v1/runs/{run['id']}/review/preview", approval)
    except ApiRefusal:  # Someone who may not decide it reads what the gate recorded.
        return run
    return run | {"review": review | {"reasons": now["reasons"], "role": now["role"]}}


def show_run(run: Json) -> None:
    kind = run["line"].replace("_", "-").capitalize()
    out.print(Text(kind, "bold"), line(run["id"], "cyan"), "·", state(run))
    if run["erased"]:
        _indented(text("Its personal data was erased: who asked, and every word of it.", "yellow"))
    else:
        _show_content(run)
    show_standing(run)


def _show_content(run: Json) -> None:
    request = run["request"]
    sender = [request["name"], request["title"], request["company"], request["email"]]
    _indented(line(" · ".join(filter(None, sender))))
    if about := request["message"] or request["subject"]:
        _indented(text(about, "italic"))
    if run["facts"]:
        heading("Facts")
        _listed((fact["id"], _sourced(fact)) for fact in run["facts"])
    if run["plan"]:
        _show_plan(run["plan"], "Plan, before the edit" if run["edited_by"] else "Plan")
    if run["proposal"]:
        heading("Proposal")
        proposal = run["proposal"]
        show_mail(proposal["to"], proposal["subject"], proposal["body"])


def show_standing(run: Json) -> None:
    """Why the run waits, or how it ended."""
    if (review := run["review"]) and not review["reasons"]:
        heading("Waits for a reviewer, though the policy no longer has a reason to hold it")
    elif review:
        role = review["role"]
        heading(f"Waits for a {role}, because" if role else "Nobody may approve it, because")
        _listed(("•", line(reason["message"], "yellow")) for reason in review["reasons"])
    for failure in run["failures"]:
        heading(f"The {failure['agent']} agent failed on attempt {failure['attempts']}")
        _indented(text(failure["error"], "red"))
    if run["held_by"]:
        heading(f"Held while the tenant is in {run['held_by']} mode")
    if run["outcome_note"]:
        heading(run["outcome"].capitalize())
        _indented(text(run["outcome_note"]))


def show_mail(to: str, subject: str, body: str) -> None:
    head = [Text("To: ", "dim") + line(to), Text("Subject: ", "dim") + line(subject, "bold")]
    _indented(Panel(Group(*head, "", text(body.strip())), border_style="dim"))


def show_history(timeline: Iterable[Json]) -> None:
    heading("History")
    rows = []
    for moment in timeline:
        at = datetime.fromisoformat(moment["time"]).astimezone()
        what = line(moment["name"]) + Text(" by ", "dim") + line(moment["actor"])
        changes = [change for edit in moment["edits"] for change in _changes(edit)]
        rows.append((f"{at:%b %d %H:%M:%S}", Group(what, *changes)))
    _listed(rows)


def percent(bps: int) -> str:
    return f"{Decimal(bps) / 100}%"


def _sourced(fact: Json) -> Text:
    return Text(" ").join([line(fact["text"]), line(f"({fact['source']})", "dim")])


def _show_plan(plan: Json, title: str) -> None:
    heading(title)
    parts = [
        " + ".join(plan["products"]),
        plan["discount_bps"] and f"{percent(plan['discount_bps'])} off",
        plan["next_action"],
        f"confidence {plan['confidence']:.2f}",
    ]
    _indented(line(" · ".join(filter(None, parts))))
    _indented(text(plan["rationale"], "dim"))


def _changes(edit: Json) -> list[Text]:
    before, after = edit["before"], edit["after"]
    if "\n" not in before + after:
        return [line(f"{edit['field']}: {before} → {after}", "yellow")]
    colours = {"-": "red", "+": "green"}
    differences = ndiff(before.splitlines(), after.splitlines())
    return [line(each, colours[each[0]]) for each in differences if each[0] in colours]


def _listed(rows: Iterable[tuple[str, RenderableType]]) -> None:
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    for label, content in rows:
        grid.add_row(line(label, "dim"), content)
    _indented(grid)


def _indented(content: RenderableType) -> None:
    out.print(Padding(content, (0, 0, 0, 2), expand=False), width=min(out.width, _WIDTH))
