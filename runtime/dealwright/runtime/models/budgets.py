"""Reserving and settling calls against the run's budget, and against the day's caps."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple, Protocol

from dealwright.contracts.budget import BudgetReserved, BudgetSettled, Ending, Spend
from dealwright.contracts.event import Event
from dealwright.contracts.run import Run
from dealwright.runtime.guards import Guards, Refused, Tally
from dealwright.runtime.models.failures import Cause
from dealwright.runtime.settings.models import Budget
from dealwright.runtime.step import Step

MICROS = 1_000_000


class OverBudget(Exception):
    """The call must not be made. The message says which limit stands in its way."""

    def __init__(self, message: str, cause: Cause = "run_budget") -> None:
        super().__init__(message)
        self.cause = cause


class Turn(Protocol):
    """As much of a `Step` as spending needs. An eval has one without a log behind it."""

    run: Run
    attempt: int
    last_attempt: bool
    paid: bool

    async def record(self, *events: Event, guards: Guards = ...) -> None: ...


class Reservation(NamedTuple):
    most: Spend
    seconds: float
    at: datetime
    budget: Budget


async def reserve_tool_call(step: Step, tool: str, timeout: float) -> Reservation:
    return await reserve(step, step.context.settings.budget, tool, Spend(tool_calls=1), timeout)


async def reserve(
    turn: Turn, budget: Budget, callee: str, most: Spend, timeout: float
) -> Reservation:
    """Raises `OverBudget`."""
    if limit := _exceeded_limit(turn.run, turn.run.spend + most, most, budget):
        raise OverBudget(limit)
    capped = Guards(tallies=_tallies(most, budget))
    try:
        await turn.record(BudgetReserved(callee=callee, most=most, seconds=timeout), guards=capped)
    except Refused as refused:
        raise OverBudget(
            f"The daily cap `{refused.key}` does not cover the most that the call could use, "
            "on top of what is spent and what calls in flight have reserved.",
            "daily_cap",
        ) from None
    seconds = min(timeout, seconds_left(turn.run, budget))
    reservation = Reservation(most, seconds, turn.run.updated_at, budget)
    # The append catches up with the log, where an earlier attempt may have spent more.
    if limit := _exceeded_limit(turn.run, turn.run.spend, most, budget):
        await settle(turn, reservation, Spend(), "not_made")
        raise OverBudget(limit)
    return reservation


async def settle(turn: Turn, reservation: Reservation, used: Spend, ending: Ending) -> None:
    # Yesterday's reservation stays in yesterday's sum, and gives today nothing back.
    same_day = reservation.at.date() == datetime.now(UTC).date()
    tallies = _tallies(used - reservation.most, reservation.budget) if same_day else ()
    uncapped = Guards(tallies=tuple(tally._replace(ceiling=None) for tally in tallies))
    settled = BudgetSettled(reserved=reservation.most, used=used, ending=ending)
    await turn.record(settled, guards=uncapped)


def seconds_left(run: Run, budget: Budget) -> float:
    return budget.run_seconds - run.call_seconds


def _exceeded_limit(run: Run, total: Spend, more: Spend, budget: Budget) -> str | None:
    """A limit stops only the calls that count against it: spent tokens do not stop a tool."""
    if seconds_left(run, budget) <= 0:
        return f"The run's {budget.run_seconds:g} seconds are used up."
    if more.calls and total.calls > budget.run_calls:
        limit = f"{budget.run_calls} model calls"
    elif more.tokens and total.tokens > budget.run_tokens:
        limit = f"{budget.run_tokens:,} tokens"
    elif more.tool_calls and total.tool_calls > budget.run_tool_calls:
        limit = f"{budget.run_tool_calls} tool calls"
    elif more.cost_micros and total.cost_micros > _micros(budget.run_dollars):
        limit = f"${budget.run_dollars}"
    else:
        return None
    return f"The run's budget of {limit} does not cover the call."


def _tallies(spend: Spend, caps: Budget) -> tuple[Tally, ...]:
    """Each tally is named after the setting that caps it."""
    tallies = (
        Tally("tenant_daily_tokens", spend.tokens, caps.tenant_daily_tokens),
        Tally("tenant_daily_dollars", spend.cost_micros, _micros(caps.tenant_daily_dollars)),
        Tally("tenant_daily_tool_calls", spend.tool_calls, caps.tenant_daily_tool_calls),
        Tally("daily_tokens", spend.tokens, caps.daily_tokens, shared=True),
        Tally("daily_dollars", spend.cost_micros, _micros(caps.daily_dollars), shared=True),
        Tally("daily_tool_calls", spend.tool_calls, caps.daily_tool_calls, shared=True),
    )
    return tuple(tally for tally in tallies if tally.amount)


def _micros(dollars: Decimal) -> int:
    return int(dollars * MICROS)
