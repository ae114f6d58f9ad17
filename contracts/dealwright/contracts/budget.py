"""What a run has spent on models and tools. Each call is reserved in the log before it is made."""

from typing import TYPE_CHECKING, Literal

from dealwright.contracts.event import AGENT_SERVICES, Event, Recorded
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run

Ending = Literal["accepted", "unsupported", "malformed", "unanswered", "not_made"]
"""`malformed` broke the schema. `unsupported` kept it, and said what its input does not."""


class Spend(Value):
    calls: int = 0
    tokens: int = 0
    tool_calls: int = 0
    cost_micros: int = 0
    """In millionths of a US dollar."""

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(**{name: amount + getattr(other, name) for name, amount in self})

    def __sub__(self, other: "Spend") -> "Spend":
        return Spend(**{name: amount - getattr(other, name) for name, amount in self})


class BudgetReserved(Event, name="budget.reserved", by=AGENT_SERVICES):
    """An agent is about to call a model or a tool. Unless it is settled, this counts in full."""

    callee: Code
    most: Spend
    seconds: float
    """The call's time-out, and so the most time that it counts for."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.spend += self.most
        run.calling = self.seconds


class BudgetSettled(Event, name="budget.settled", by=AGENT_SERVICES):
    """A call ended, and what it used takes the place of what was reserved."""

    reserved: Spend
    used: Spend
    ending: Ending

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.spend += self.used - self.reserved
