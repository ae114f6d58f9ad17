"""Asks the running processes: is each service and agent there, and do their models agree?"""

import asyncio
import json
from collections import defaultdict

from nats.aio.client import Client
from nats.errors import NoRespondersError

from dealwright.infra.doctor.diagnosis import CheckFailed, Diagnosis, attempt
from dealwright.infra.services import SERVICES, agent_names
from dealwright.runtime.broker import DISPATCHING, MODEL_CALL, ROLL_CALL

_SECONDS = 5
_SECONDS_FOR_ALL_TO_ANSWER = 1


async def call_the_roll(nats: Client, pulled: set[str]) -> list[Diagnosis]:
    """`pulled` are the agents whose work someone has asked the broker for."""
    mend = "Look at its log, and at its connection to PostgreSQL."
    dispatcher, services, models, agents = await asyncio.gather(
        attempt("Dispatcher", _dispatcher(nats), mend),
        attempt("Services", _others(nats), ""),
        _models_by_agent(nats),
        asyncio.to_thread(agent_names),  # Loading the services takes as long as the roll call.
    )
    # The broker still shows the messages that a dead replica held, so it must also answer.
    return [dispatcher, services, *_mixed_models(models), _agents(agents, pulled & models.keys())]


def _agents(agents: list[str], working: set[str]) -> Diagnosis:
    if idle := [agent for agent in agents if agent not in working]:
        mend = "Start them: dealwright serve " + " ".join(f"agent:{agent}" for agent in idle)
        return Diagnosis("Agents", "warning", f"No replica takes work for {', '.join(idle)}.", mend)
    return Diagnosis("Agents", "ok", "Each has a replica that takes work.")


async def _models_by_agent(nats: Client) -> dict[str, set[str]]:
    answers = await nats.subscribe(nats.new_inbox())
    await nats.publish(MODEL_CALL, reply=answers.subject)
    await asyncio.sleep(_SECONDS_FOR_ALL_TO_ANSWER)
    in_use = defaultdict(set)
    for _ in range(answers.pending_msgs):
        answer = await answers.next_msg()
        # With no process to ask, NATS itself answers, with nothing.
        for agent, model in json.loads(answer.data or "{}").items():
            in_use[agent].add(model)
    return in_use


def _mixed_models(in_use: dict[str, set[str]]) -> list[Diagnosis]:
    """Only a warning, since it is also so in the middle of a change of model."""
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
