"""Asks the running processes: is each service there, and do replicas agree on their models?"""

import asyncio
import json
from collections import defaultdict

from nats.aio.client import Client
from nats.errors import NoRespondersError

from dealwright.infra.doctor.diagnosis import CheckFailed, Diagnosis, attempt
from dealwright.infra.services import SERVICES
from dealwright.runtime.broker import DISPATCHING, MODEL_CALL, ROLL_CALL

_SECONDS = 5
_SECONDS_FOR_ALL_TO_ANSWER = 1


async def call_the_roll(nats: Client) -> list[Diagnosis]:
    mend = "Look at its log, and at its connection to PostgreSQL."
    dispatcher, services, mixed = await asyncio.gather(
        attempt("Dispatcher", _dispatcher(nats), mend),
        attempt("Services", _others(nats), ""),
        _mixed_models(nats),
    )
    return [dispatcher, services, *mixed]


async def _mixed_models(nats: Client) -> list[Diagnosis]:
    """Only a warning, since it is also so in the middle of a change of model."""
    answers = await nats.subscribe(nats.new_inbox())
    await nats.publish(MODEL_CALL, reply=answers.subject)
    await asyncio.sleep(_SECONDS_FOR_ALL_TO_ANSWER)
    in_use = defaultdict(set)
    for _ in range(answers.pending_msgs):
        answer = await answers.next_msg()
        # With no process to ask, NATS itself answers, with nothing.
        for agent, model in json.loads(answer.data or "{}").items():
            in_use[agent].add(model)
    return [
        Diagnosis(
            f"Replicas of {agent}",
            "warning",
            f"They use {' and '.join(sorted(models))}, so an answer depends on which gets the run.",
            "Start them all with the same `model` and `models`.",
        )
        for agent, models in in_use.items()
        if len(models) > 1
    ]


async def _dispatcher(nats: Client) -> str:
    """A replica that stands by answers the roll call too, so only a heartbeat shows work."""
    if not await _answers(nats, "dispatcher"):
        detail = "No dispatcher is running, so every line is paused."
        raise CheckFailed(detail, "Start one: dealwright serve dispatcher")
    heartbeats = await nats.subscribe(DISPATCHING)
    try:
        await heartbeats.next_msg(_SECONDS)
    except TimeoutError:
        raise CheckFailed(f"It runs, but has not dispatched for {_SECONDS} seconds.") from None
    return "It is dispatching."


async def _others(nats: Client) -> str:
    names = [name for name in SERVICES if name != "dispatcher"]
    answers = await asyncio.gather(*(_answers(nats, name) for name in names))
    if absent := [name for name, answered in zip(names, answers, strict=True) if not answered]:
        mend = "dealwright serve " + " ".join(f"service:{name}" for name in absent)
        raise CheckFailed(f"Not running: {', '.join(absent)}.", f"Start what is missing: {mend}")
    return f"Running: {', '.join(names)}."


async def _answers(nats: Client, service: str) -> bool:
    try:
        await nats.request(ROLL_CALL.format(service=service), timeout=_SECONDS)
    except (NoRespondersError, TimeoutError):
        return False
    return True
