"""Runs as a table."""

from collections.abc import Iterable
from datetime import UTC, datetime

from rich.table import Column, Table
from rich.text import Text

from dealwright.cli.client import Json
from dealwright.cli.terminal import line, table

_COLOURS = {"needs_review": "yellow", "failed": "red", "sent": "green", "captured": "green"}


def runs_table(runs: Iterable[Json]) -> Table:
    return cards_table(map(_as_card, runs))


def cards_table(cards: Iterable[Json]) -> Table:
    rows = [
        (line(card["id"], "cyan"), age(card["created_at"]), state(card), sender(card), _note(card))
        for card in cards
    ]
    # These three never wrap; the others share what is left of the screen.
    fixed = [
        Column(title, width=max([len(title), *(len(row[place]) for row in rows)]))
        for place, title in enumerate(("Run", "Age", "State"))
    ]
    grid = table(*fixed, *(Column(title, ratio=1, overflow="fold") for title in ("From", "Note")))
    grid.expand = True
    for row in rows:
        grid.add_row(*row)
    return grid


def sender(card: Json) -> Text:
    person = card["name"] or card["email"] or "Erased person"
    return line(f"{person}, {card['company']}" if card["company"] not in ("", person) else person)


def state(run: Json) -> Text:
    """A finished run's outcome says more than `done`."""
    word = run["outcome"] if run["status"] == "done" else run["status"]
    return Text(word.replace("_", " "), _COLOURS.get(word, ""))


def age(time: str) -> str:
    seconds = max(0, int((datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds()))
    for size, unit in ((86_400, "d"), (3600, "h"), (60, "m")):
        if seconds >= size:
            return f"{seconds // size}{unit}"
    return "now"


def _note(card: Json) -> Text:
    if card.get("accepted"):
        return Text("The buyer accepted the quote.", "green")
    reasons = ", ".join(card["reasons"]).replace("_", " ")
    note = line(reasons or card["note"] or card["summary"], "dim")
    if not (reasons or card["note"]):  # The start of a request will do, unlike that of a reason.
        note.truncate(40, overflow="ellipsis")
    return note


def _as_card(run: Json) -> Json:
    request, review = run["request"], run["review"] or {"reasons": []}
    return run | {
        "name": request["name"],
        "email": request["email"],
        "company": request["company"] or request["account"],
        "reasons": list(dict.fromkeys(reason["code"] for reason in review["reasons"])),
        "note": run["failures"][0]["error"] if run["failures"] else run["outcome_note"],
        "summary": (request["message"] or request["subject"])[:200],
    }
