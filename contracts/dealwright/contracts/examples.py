"""Reviewers' edits, and those that an admin has picked for the writer's model to learn from."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from dealwright.contracts.commands import Command
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.results import MadeBy
from dealwright.contracts.values import Code, Value

EXAMPLES_STREAM = "writer-examples"
MAX_EXAMPLES = 5
MAX_EXAMPLE_CHARACTERS = 2000


class Pair(Value):
    before: str = ""
    after: str = ""


class Edit(Value):
    run: Code
    position: int
    time: datetime
    by: Code
    made_by: MadeBy
    """What drafted the mail that was edited."""
    note: str = ""
    pair: Pair
    stripped: Pair
    """Without names, addresses, links and numbers: what the writer would be shown."""


class Edits(Value):
    edits: tuple[Edit, ...]
    next: int | None
    """The position to ask after for more."""


class Examples(Value):
    by_run: dict[Code, Pair]


class ExamplePicked(Event, name="example.picked", by=["strategist"]):
    """An admin made a run's edit an example for the writer."""

    run: Code
    pair: Pair
    about: tuple[str, ...] = ()
    """The people of its run. Stripping can miss a detail, so their erasure blanks the example."""

    def people(self) -> Iterable[str]:
        return self.about


class ExampleDropped(Event, name="example.dropped", by=["strategist"]):
    """The writer no longer sees this run's edit."""

    run: Code


def examples_in(events: Iterable[Recorded]) -> Examples:
    pairs: dict[str, Pair] = {}
    for recorded in events:
        match recorded.event:
            case ExamplePicked(run=run, pair=pair):
                pairs[run] = pair
            case ExampleDropped(run=run):
                pairs.pop(run, None)
    return Examples(by_run={run: pair for run, pair in pairs.items() if pair.after})


class ListEdits(Command[Edits]):
    NAME, ROLE = "edits.list.v1", "manager"

    after: int = Field(0, ge=0, lt=2**63)


class ListExamples(Command[Examples]):
    NAME, ROLE = "examples.list.v1", "manager"


class PickExample(Command[Examples]):
    NAME, ROLE = "example.pick.v1", "admin"

    run: Code
    strip: tuple[str, ...] = Field((), max_length=100)
    """More words to take out, besides those that are found by themselves."""


class DropExample(Command[Examples]):
    NAME, ROLE = "example.drop.v1", "admin"

    run: Code
