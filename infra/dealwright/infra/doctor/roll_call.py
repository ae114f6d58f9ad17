"""Whether each service runs. Its agents are looked for apart, at their consumers."""

import asyncio

from nats.aio.client import Client
from nats.errors import NoRespondersError

from dealwright.infra.doctor.findings import Diagnosis, Fault, attempt
from dealwright.infra.services import SERVICES
from dealwright.runtime.broker import DISPATCHING, ROLL_CALL

_SECONDS = 5


async def check_services(nats: Client) -> list[Diagnosis]:
    mend = "Look at its log, and at its connection to PostgreSQL."
    dispatcher = attempt("Dispatcher", _dispatcher(nats), mend)
    return list(await asyncio.gather(dispatcher, attempt("Services", _others(nats), "")))


async def _dispatcher(nats: Client) -> str:
    """A replica that stands by answers the roll call too, so only a heartbeat shows work."""
    if not await _answers(nats, "dispatcher"):
        detail = "No dispatcher is running, so every line is paused."
        raise Fault(detail, "Start one: dealwright serve dispatcher")
    heartbeats = await nats.subscribe(DISPATCHING)
    try:
        await heartbeats.next_msg(_SECONDS)
    except TimeoutError:
        raise Fault(f"It runs, but has not dispatched for {_SECONDS} seconds.") from None
    return "It is dispatching."


async def _others(nats: Client) -> str:
    names = [name for name in SERVICES if name != "dispatcher"]
    answers = await asyncio.gather(*(_answers(nats, name) for name in names))
    if absent := [name for name, answered in zip(names, answers, strict=True) if not answered]:
        mend = "dealwright serve " + " ".join(f"service:{name}" for name in absent)
        raise Fault(f"Not running: {', '.join(absent)}.", f"Start what is missing: {mend}")
    return f"Running: {', '.join(names)}."


async def _answers(nats: Client, service: str) -> bool:
    try:
        await nats.request(ROLL_CALL.format(service=service), timeout=_SECONDS)
    except (NoRespondersError, TimeoutError):
        return False
    return True
