"""One agent's turn at one run."""

from contextlib import suppress
from dataclasses import dataclass

import orjson
from nats.errors import Error as NatsError

from dealwright.contracts.budget import BudgetSettled
from dealwright.contracts.event import Event
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.runtime import metrics
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection
from dealwright.runtime.guards import UNGUARDED, Guards, Refused
from dealwright.runtime.telemetry import Overtaken

PROGRESS = "dealwright.progress"


class Superseded(Overtaken):
    """The run no longer waits for this turn: another replica took it, or a person stepped in."""


class StartAgain(Overtaken):
    """What the turn was based on has changed, such as the tenant's mode or policy."""


@dataclass(eq=False, slots=True)
class Step:
    context: Context
    agent: str
    run: Run
    """The run, with what this turn has appended."""
    tenant: Tenant
    cause: int | None = None
    attempt: int = 1
    last_attempt: bool = False
    paid: bool = False
    """Set once the turn has cost money. Its result then stands even if the settings change."""

    async def note(self, text: str) -> None:
        """Tell whoever is watching what the agent is doing. Never stored, and never personal."""
        note = orjson.dumps({"run": self.run.id, "agent": self.agent, "text": text})
        with suppress(NatsError):
            await self.context.nats.publish(f"{PROGRESS}.{self.run.tenant}", note)

    async def record(self, *events: Event, guards: Guards = UNGUARDED) -> None:
        """Append events in the middle of the turn. Raises `Refused` if a guard fails."""
        for event in events:
            if isinstance(event, BudgetSettled):  # Spent, even if the append fails.
                metrics.TOKENS.labels(self.agent).inc(event.used.tokens)
                metrics.DOLLARS.labels(self.agent).inc(event.used.cost_micros / 1e6)
        await self._append(events, guards, step=None, within=None)

    async def finish(
        self, *events: Event, guards: Guards = UNGUARDED, within: Connection | None = None
    ) -> None:
        """Append the turn's result, which can happen once for each run, agent and round.

        Returning the events does the same. An agent calls this itself to add guards, or to append
        `within` a transaction of its own.
        """
        await self._append(events, guards, f"{self.agent}:{self.run.round}", within)

    async def _append(
        self, events: tuple[Event, ...], guards: Guards, step: str | None, within: Connection | None
    ) -> None:
        runs = self.context.runs
        guards = guards if self.paid else guards._replace(settings=self.tenant.version)
        while True:
            try:
                self.run = await runs.append(
                    self.run,
                    events,
                    actor=self.agent,
                    guards=guards,
                    cause=self.cause,
                    step=step,
                    within=within,
                )
            except Refused as refused:
                if refused.refusal == "settings":
                    raise StartAgain from None
                if refused.refusal != "conflict":
                    raise
            else:
                return
            # The transaction holds the tenant's lock by now, so it must not wait for the pool.
            if within:
                raise StartAgain
            latest = await runs.load(self.run.tenant, self.run.id)
            if latest.round != self.run.round or self.agent not in latest.due:
                raise Superseded
            self.run = latest
