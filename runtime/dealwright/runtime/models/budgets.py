"""Reserving and settling calls against the run's budget, and against the day's caps."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple, Protocol

from dealwright.contracts.budget import BudgetReserved, BudgetSettled, Ending, Spend
from dealwright.contracts.event import Event
from dealwright.contracts.run import Run
from dealwright.runtime.guards import Guards, Refused, Tally
from dealwright.runtime.settings.models import Budget
from dealwright.runtime.step import Step

MICROS = 1_000_000


class OverBudget(Exception):
    """The call must not be made. The message says which limit stands in its way."""


class Turn(Protocol):
    """As much of a `Step` as spending needs. An eval has one without a log behind it."""

    run: Run
    attempt: int
    last_attempt: bool
    paid: bool

    async def record(self, *events: Event, guards: Guards = ...) -> None: ...


class Reservation(NamedTuple):
    most: Spend
    at: datetime


async def reserve_tool_call(step: Step, tool: str) -> float:
    """Gives the seconds that the run has left for the call. Raises `OverBudget`."""
    budget = step.context.settings.budget
    await reserve(step, budget, tool, Spend(tool_calls=1))
    return seconds_left(step.run, budget)


async def reserve(turn: Turn, budget: Budget, callee: str, most: Spend) -> Reservation:
    if seconds_left(turn.run, budget) <= 0:
        raise OverBudget(f"The run's {budget.run_seconds:g} seconds are used up.")
    if limit := _passed(turn.run.spend + most, most, budget):
        raise OverBudget(limit)
    try:
        await turn.record(BudgetReserved(callee=callee, most=most), guards=_tallied(most, budget))
    except Refused as refused:
        raise OverBudget(f"The daily cap `{refused.key}` is reached.") from None
    reservation = Reservation(most, turn.run.updated_at)
    # The append catches up with the log, where an earlier attempt may have spent more.
    if limit := _passed(turn.run.spend, most, budget):
        await settle(turn, reservation, Spend(), "not_made")
        raise OverBudget(limit)
    return reservation


async def settle(turn: Turn, reservation: Reservation, used: Spend, ending: Ending) -> None:
    # Yesterday's reservation stays in yesterday's sum, and gives today nothing back.
    same_day = reservation.at.date() == datetime.now(UTC).date()
    settled = BudgetSettled(reserved=reservation.most, used=used, ending=ending)
    await turn.record(settled, guards=_tallied(used - reservation.most if same_day else Spend()))


def seconds_left(run: Run, budget: Budget) -> float:
    since_last_event = (datetime.now(UTC) - run.updated_at).total_seconds()
    return budget.run_seconds - run.worked_seconds - since_last_event


def _passed(total: Spend, more: Spend, budget: Budget) -> str | None:
    """Only what a call adds to can stop it: spent tokens do not forbid a tool."""
    limits = {
        "calls": (budget.run_calls, f"{budget.run_calls} model calls"),
        "tokens": (budget.run_tokens, f"{budget.run_tokens:,} tokens"),
        "tool_calls": (budget.run_tool_calls, f"{budget.run_tool_calls} tool calls"),
        "cost_micros": (_micros(budget.run_dollars), f"${budget.run_dollars}"),
    }
    for name, (limit, written) in limits.items():
        if getattr(more, name) and getattr(total, name) > limit:
            return f"The run's budget of {written} does not cover the call."
    return None


def _tallied(spend: Spend, caps: Budget | None = None) -> Guards:
    """Each tally is named after the setting that caps it."""
    tallies = []
    amounts = {"tokens": spend.tokens, "dollars": spend.cost_micros, "tool_calls": spend.tool_calls}
    for scope, shared in (("tenant_daily", False), ("daily", True)):
        for unit, amount in amounts.items():
            key = f"{scope}_{unit}"
            cap = getattr(caps, key, None)
            ceiling = _micros(cap) if isinstance(cap, Decimal) else cap
            tallies.append(Tally(key, amount, ceiling, shared=shared))
    return Guards(tallies=tuple(tally for tally in tallies if tally.amount))


def _micros(dollars: Decimal) -> int:
    return int(dollars * MICROS)
