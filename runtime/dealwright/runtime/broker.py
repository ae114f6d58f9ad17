"""The connection to NATS, and the one place where streams and consumers are provisioned."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from faststream.nats import NatsBroker
from faststream.nats.security import NatsCredentials, NatsSecurity
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, RetentionPolicy, StreamConfig
from nats.js.errors import NotFoundError

from dealwright.contracts.envelope import work_subject
from dealwright.contracts.problems import Unavailable
from dealwright.runtime.logs import log_failure
from dealwright.runtime.settings import Settings

EVENTS = "DEALWRIGHT_EVENTS"
"""Every event, for a week, for whoever wants to listen."""
WORK = "DEALWRIGHT_WORK"
"""The events that make an agent due, each until that agent has acknowledged it."""

APPENDED = "dealwright.appended"
"""A core NATS ping that names tenants with new events. It wakes the dispatcher."""
PUBLISHED = "dealwright.published"
"""The same, once their events are on JetStream. It wakes whoever follows the log."""
DISPATCHING = "dealwright.dispatching"
"""An empty ping, once a second for as long as the dispatcher is publishing."""
ROLL_CALL = "dealwright.roll_call.{service}"
"""A request that each process answers which runs more of that service than its agents."""
MODEL_CALL = "dealwright.model_call"
"""A request that every process answers, in JSON, with the model of each agent that it runs."""

_CONNECT_SECONDS = 15


async def _log(error: Exception) -> None:
    log_failure("The connection to NATS", error)


def connection(
    settings: Settings, report: Callable[[Exception], Awaitable[None]] = _log
) -> NatsBroker:
    """It tries for ever, and tells `report` of each failure."""
    return NatsBroker(
        settings.nats_url.split(","),
        security=_security(settings),
        error_cb=report,
        max_reconnect_attempts=-1,
        reconnect_time_wait=1,
        ping_interval=10,
        apply_types=False,
        logger=None,
    )


def _security(settings: Settings) -> NatsSecurity:
    tls = None
    if settings.nats_ca_file or settings.nats_cert_file:
        tls = ssl.create_default_context(cafile=settings.nats_ca_file)
        if settings.nats_cert_file:
            tls.load_cert_chain(settings.nats_cert_file, settings.nats_key_file)
    if settings.nats_credentials_file:
        return NatsCredentials(str(settings.nats_credentials_file), ssl_context=tls)
    return NatsSecurity(ssl_context=tls)


@asynccontextmanager
async def connected(broker: NatsBroker) -> AsyncIterator[Client]:
    try:
        nats = await asyncio.wait_for(broker.connect(), _CONNECT_SECONDS)
    except TimeoutError:
        raise Unavailable(
            "NATS does not answer. Check DEALWRIGHT_NATS_URL, or run `dealwright doctor`."
        ) from None
    try:
        yield nats
    finally:
        with suppress(NatsError):  # It drains the connection, which it cannot in an outage.
            await broker.stop()
        with suppress(OSError, RuntimeError):  # Writing to a lost socket, in asyncio and in uvloop.
            await nats.close()


def connection_number(nats: Client) -> int:
    """Rises with each new connection. The broker may have restarted, and lost its messages."""
    return nats.stats["reconnects"]


async def ping(nats: Client, subject: str, tenants: Iterable[str]) -> None:
    """Listeners also poll, so a lost ping only delays them."""
    with suppress(NatsError):
        await nats.publish(subject, " ".join(tenants).encode())


async def always_answer(nats: Client, subject: str, answer: bytes = b"") -> None:
    async def reply(call: Msg) -> None:
        await nats.publish(call.reply, answer)

    await nats.subscribe(subject, cb=reply)


async def provision_streams(jetstream: JetStreamContext, settings: Settings) -> None:
    """Creates what is missing, and leaves an operator's changes to a stream alone."""
    for stream in (
        StreamConfig(EVENTS, subjects=["dealwright.events.>"], max_age=7 * 86_400),
        StreamConfig(WORK, subjects=["dealwright.work.>"], retention=RetentionPolicy.WORK_QUEUE),
    ):
        try:
            await jetstream.stream_info(str(stream.name))
        except NotFoundError:
            await jetstream.add_stream(stream, num_replicas=settings.stream_replicas)


async def provision_consumer(jetstream: JetStreamContext, settings: Settings, agent: str) -> None:
    """An agent's durable consumer has the agent's name."""
    await provision_streams(jetstream, settings)
    await jetstream.add_consumer(
        WORK,
        ConsumerConfig(
            durable_name=agent,
            filter_subject=work_subject(agent, "*"),
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=settings.ack_wait,
            # All replicas share this limit, and work that waits for a retry counts against it.
            max_ack_pending=-1,
        ),
    )
