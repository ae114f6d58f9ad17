"""How past runs would have fared under another policy."""

from datetime import datetime
from typing import Literal, Self

from pydantic import ConfigDict, Field

from dealwright.contracts.administration import DocumentText
from dealwright.contracts.commands import Command
from dealwright.contracts.reasons import Clearer
from dealwright.contracts.results import Reason
from dealwright.contracts.values import Documented, Value

MAX_RUNS = 100_000
MAX_LISTED = 1000

Route = Literal["automatic", Clearer, "blocked"]


class Trial(Documented):
    model_config = ConfigDict(extra="forbid")

    text: DocumentText
    mode: Literal["auto", "review"] | None = None
    """As if every run had arrived in this mode. Without it, each keeps the mode that it met."""
    runs: int = Field(MAX_RUNS, ge=1, le=MAX_RUNS)
    """How many of the newest runs to read."""


class Verdict(Value):
    """How a proposal goes through the gate: by itself, to a role, or not at all."""

    route: Route
    reasons: tuple[Reason, ...] = ()

    @property
    def reviewed(self) -> bool:
        return self.route not in ("automatic", "blocked")


class Difference(Value):
    run: str
    created_at: datetime
    who: str
    was: Verdict
    would_be: Verdict


class Backtest(Documented):
    runs: int = 0
    replayed: int = 0
    """Runs whose proposal went through the gate, and that are not erased."""
    reviewed_by_mode: int = 0
    """Of those, how many are not from a file, but wait because of review or shadow mode."""
    reviewed_as_file: int = 0
    """And how many would wait under any policy and in any mode, because they came from a file."""
    reviews_before: int = 0
    reviews_added: int = 0
    reviews_saved: int = 0
    added_by_mode: int = 0
    """Reviews that the trial's mode adds, under the policies that the runs met."""
    saved_by_mode: int = 0
    """And those that it saves."""
    added_by_policy: int = 0
    """Reviews that the trial's policy then adds, which may be some that the mode saved."""
    saved_by_policy: int = 0
    """And those that it saves."""
    changed: int = 0
    """Runs with another route or other reasons, besides the mode itself."""
    differences: tuple[Difference, ...] = ()
    """The newest 1,000 of those."""
    older: int | None = None
    """If older runs are unread: the position in the log that they lie before."""
    done: bool = False

    def plus(self, later: Self) -> Self:
        counts = {name: n + getattr(later, name) for name, n in self if name in _COUNTS}
        differences = (self.differences + later.differences)[:MAX_LISTED]
        return later.model_copy(update=counts | {"differences": differences})


_COUNTS = Backtest.model_fields.keys() - {"differences", "older", "done"}


class RejudgeRuns(Command[Backtest]):
    """One page of a backtest, so that no service holds more than a page, or holds it for long."""

    NAME, ROLE = "policy.backtest.v1", "manager"

    trial: Trial
    before: int | None = None
