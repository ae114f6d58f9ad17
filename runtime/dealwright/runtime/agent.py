"""An agent is an async function from a run to events. The harness does the rest."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from dealwright.contracts.event import Event
from dealwright.contracts.run import Run
from dealwright.runtime.step import Step

Act = Callable[[Run, Step], Awaitable[Event | Sequence[Event] | None]]


@dataclass(frozen=True)
class Agent:
    name: str
    act: Act
    retry_after: Sequence[float]
    outside: bool


class Permanent(Exception):
    """Trying again cannot help, so the run gets its dead letter at once."""


class TryLater(Exception):
    """A failure whose source has said how long to wait. It uses up one retry."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


def agent(
    *, retry_after: Sequence[float] = (1, 5, 15, 60), outside: bool = False
) -> Callable[[Act], Agent]:
    """Make an agent, with the function's name. `contracts.due` says when it is called.

    `retry_after` is the wait in seconds before each retry. An agent with an effect `outside` the
    building is also held while its tenant is in shadow mode.
    """
    return lambda act: Agent(act.__name__, act, retry_after, outside)
