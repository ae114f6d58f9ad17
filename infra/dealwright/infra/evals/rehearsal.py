"""A run that is kept in memory: the agents' tasks and the run's budget are the real ones."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from dealwright.contracts.budget import BudgetSettled, Ending
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.run import Run, evolve
from dealwright.runtime.agent import TryLater
from dealwright.runtime.guards import UNGUARDED, Guards
from dealwright.runtime.models.deciding import Decider
from dealwright.runtime.models.task import Made, Task

_ATTEMPTS = 5


class Rehearsal:
    def __init__(self, started: RunStarted, decider: Decider) -> None:
        self.run = evolve(None, [_recorded(started, 1, "eval")])
        self.attempt, self.last_attempt, self.paid = 1, False, False
        self.endings: list[Ending] = []
        self._decider = decider

    def turns(self) -> Iterator[tuple[str, Run]]:
        """The agent that is due and the run that it finds, until there is a proposal or an end."""
        while (run := self.run).due and not run.proposal:
            yield run.due[0], run
            assert self.run is not run, f"Evals have no stand-in for the agent {run.due[0]}."

    async def decide(self, task: Task[Any, Made]) -> Made:
        self.attempt = 1
        while True:
            self.last_attempt = self.attempt == _ATTEMPTS
            try:
                return await self._decider.decide(self, task)
            except TryLater as later:
                await asyncio.sleep(later.seconds)
                self.attempt += 1

    def append(self, agent: str, event: Event) -> None:
        self.run = evolve(self.run, [_recorded(event, self.run.version + 1, agent)])

    async def record(self, *events: Event, guards: Guards = UNGUARDED) -> None:
        """The daily caps are in the database, so they do not hold here."""
        for event in events:
            self.append("eval", event)
        self.endings += [event.ending for event in events if isinstance(event, BudgetSettled)]


def _recorded(event: Event, version: int, actor: str) -> Recorded:
    return Recorded(event, "eval", "eval", version, datetime.now(UTC), actor)
