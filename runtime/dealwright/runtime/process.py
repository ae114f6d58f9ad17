"""Runs services in this process: their connections, consumers, tasks and HTTP server."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial

import orjson
import uvicorn
from fastapi import FastAPI
from nats.aio.client import Client
from nats.errors import Error as NatsError

from dealwright.contracts.problems import Unavailable
from dealwright.runtime import broker
from dealwright.runtime.announcing import Announcer
from dealwright.runtime.commands import answering
from dealwright.runtime.consumer import Consumer
from dealwright.runtime.context import Context
from dealwright.runtime.database import Database, service_url
from dealwright.runtime.duties import end
from dealwright.runtime.http import application
from dealwright.runtime.interpreter import tune_interpreter
from dealwright.runtime.log import Log
from dealwright.runtime.logs import log_failure
from dealwright.runtime.models.deciding import load_models
from dealwright.runtime.runs import Recent, Runs
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings
from dealwright.runtime.settings.models import RULES
from dealwright.runtime.signing import Signer
from dealwright.runtime.telemetry import exporting
from dealwright.runtime.tenants import Tenants
from dealwright.runtime.wire import Wire


@dataclass
class Process:
    contexts: dict[str, Context]
    consumers: list[Consumer]
    url: str = ""


@asynccontextmanager
async def running(
    services: Sequence[Service], settings: Settings, listener: socket.socket | None = None
) -> AsyncIterator[Process]:
    """Ready on entering, and drained on leaving. Signals are the caller's to handle."""
    names = dict.fromkeys(service.name for service in services)
    tune_interpreter()
    async with AsyncExitStack() as exits:
        await exits.enter_async_context(exporting(name_in_traces(services)))
        listener = listener or socket.create_server((settings.host, settings.port), backlog=4096)
        exits.enter_context(listener)
        # asyncio leaves this off for a socket that it did not make, which costs 40 ms a request.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection = broker.connection(settings)
        nats = await exits.enter_async_context(broker.connected(connection))

        announcer = Announcer(nats)
        await announcer.listen()
        shared = nats, announcer, Recent()
        contexts = {name: await _context(name, settings, *shared, exits) for name in names}
        process = Process(contexts, [])
        tasks: list[asyncio.Task[None]] = []
        exits.push_async_callback(end, tasks)
        for service in services:
            context = contexts[service.name]
            await load_models(context, [agent.name for agent in service.agents])
            await exits.enter_async_context(answering(service.commands, context))
            tasks += [_supervised(partial(task, context), task.__name__) for task in service.tasks]
            process.consumers += [Consumer(each, context, connection) for each in service.agents]
            if not service.is_only_agents:
                await broker.always_answer(nats, broker.ROLL_CALL.format(service=service.name))
        agents = [consumer.agent.name for consumer in process.consumers]
        models = dict.fromkeys(agents, RULES) | settings.model_names(agents)
        await broker.always_answer(nats, broker.MODEL_CALL, orjson.dumps(models))
        for consumer in process.consumers:
            try:
                await consumer.provision()
            except NatsError as error:
                raise Unavailable(
                    f"JetStream is not ready ({error}). Run `dealwright doctor`."
                ) from None
            tasks.append(_supervised(consumer.keep_alive, f"{consumer.agent.name}'s consumer"))
        await connection.start()
        for consumer in process.consumers:
            consumer.take_over_fetching()
        exits.push_async_callback(lambda: asyncio.gather(*(c.drain() for c in process.consumers)))

        app = application(process, [router for each in services for router in each.routers])
        await exits.enter_async_context(_serving(app, listener))
        process.url = "http://{}:{}".format(*listener.getsockname())
        yield process


def name_in_traces(services: Sequence[Service]) -> str:
    """After the one agent, or else the one service, that the process runs."""
    first, *others = services
    if not others and first.is_only_agents and len(first.agents) == 1:
        return f"dealwright-{first.agents[0].name}"
    alone = all(other.name == first.name for other in others)
    return f"dealwright-{first.name}" if alone else "dealwright"


async def _context(
    service: str,
    settings: Settings,
    nats: Client,
    announcer: Announcer,
    recent: Recent,
    exits: AsyncExitStack,
) -> Context:
    signer = Signer(settings.secret)
    database = Database(service_url(settings, service), settings.database_connections)
    db = await exits.enter_async_context(database)
    log = Log(db, signer, announcer.announce)
    tenants = Tenants(log)
    # The dispatcher's runs lack their personal data, so no agent may be handed one.
    runs = Runs(log, tenants, Recent() if service == "dispatcher" else recent)
    resources = await exits.enter_async_context(AsyncExitStack())
    return Context(settings, signer, nats, db, log, tenants, runs, resources)


def _supervised(task: Callable[[], Awaitable[None]], name: str) -> asyncio.Task[None]:
    async def supervise() -> None:
        while True:
            try:
                return await task()
            except Exception as error:
                log_failure(name, error)
            await asyncio.sleep(1)

    return asyncio.create_task(supervise(), name=name)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


@asynccontextmanager
async def _serving(app: FastAPI, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=5,
        ws=Wire,
        ws_max_size=65_536,
        # Compressing would redo for each socket what is serialised once for a tenant.
        ws_per_message_deflate=False,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
