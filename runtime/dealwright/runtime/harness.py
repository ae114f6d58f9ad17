"""Takes an agent through one turn: load the run, act if due, append, and retry on failure."""

import asyncio
from contextlib import suppress

from dealwright.contracts.envelope import Envelope
from dealwright.contracts.event import Event, UnknownContract
from dealwright.contracts.lifecycle import AgentFailed, RunHeld
from dealwright.contracts.problems import NotFound
from dealwright.runtime.agent import Agent, Permanent, TryLater
from dealwright.runtime.context import Context
from dealwright.runtime.database import OUT_OF_REACH
from dealwright.runtime.logs import log_failure
from dealwright.runtime.metrics import FAILURES
from dealwright.runtime.spans.turns import invoking, processing
from dealwright.runtime.step import StartAgain, Step, Superseded
from dealwright.runtime.telemetry import fail

_TURN_SECONDS = 600
_UNREADABLE_RETRY_SECONDS = 2
_OUTAGE_TRIES = 120


async def take_turn(agent: Agent, context: Context, woken: Envelope, attempt: int) -> float | None:
    """Gives the seconds after which to try again, or nothing if the message is dealt with."""
    with processing(agent.name, woken, attempt) as span:
        try:
            # Each delivery of a message uses up a retry, so an outage is waited out in this one.
            for _ in range(_OUTAGE_TRIES):
                with suppress(*OUT_OF_REACH):
                    return await _turn(agent, context, woken, attempt)
                await asyncio.sleep(1)
            return await _turn(agent, context, woken, attempt)
        except (Superseded, NotFound):  # The broker can remember a run that a restored log lacks.
            return None
        except Exception as error:
            # The log is out of reach, or awaits an upgraded replica. Neither is the run's failure.
            fail(span, error)
            if attempt == 1 or not isinstance(error, UnknownContract):
                log_failure(f"Reaching run {woken['subject']} for {agent.name}", error)
            return _UNREADABLE_RETRY_SECONDS


async def _turn(agent: Agent, context: Context, woken: Envelope, attempt: int) -> float | None:
    runs, at = context.runs, (woken["tenant"], woken["subject"])
    # A message that comes again may have been dealt with, which only the log can tell.
    run = await (runs.at_least(*at, woken["version"]) if attempt == 1 else runs.load(*at))
    tenant = await context.tenants.get(run.tenant)
    last_attempt = attempt > len(agent.retry_after)
    while agent.name in run.due:
        step = Step(context, agent.name, run, tenant, int(woken["position"]), attempt, last_attempt)
        try:
            return await _act_or_fail(agent, step)
        except StartAgain:
            run = await runs.load(*at)
            tenant = await context.tenants.fresh(run.tenant)
    return None


async def _act_or_fail(agent: Agent, step: Step) -> float | None:
    try:
        async with asyncio.timeout(_TURN_SECONDS):
            with invoking(step):
                await _act(agent, step)
    except (StartAgain, Superseded, UnknownContract):
        raise
    except Exception as error:
        log_failure(f"{agent.name}, on attempt {step.attempt} at run {step.run.id},", error)
        if not (step.last_attempt or isinstance(error, Permanent)):
            FAILURES.labels(agent.name, "retry").inc()
            backoff = agent.retry_after[step.attempt - 1]
            return error.seconds if isinstance(error, TryLater) else backoff
        cause = f"{type(error).__name__}: {error}"[:2000].replace("\0", "")
        await step.record(AgentFailed(agent=agent.name, attempts=step.attempt, error=cause))
        FAILURES.labels(agent.name, "dead_letter").inc()
    return None


async def _act(agent: Agent, step: Step) -> None:
    run, mode = step.run, step.tenant.mode
    if mode == "stopped" or (mode == "shadow" and agent.outside):
        await step.record(RunHeld(mode=mode))
        return
    if result := await agent.act(run, step):
        await step.finish(*([result] if isinstance(result, Event) else result))
    if step.run.round == run.round and agent.name in step.run.due:
        raise Permanent(f"{agent.name} ended its turn without a result.")
