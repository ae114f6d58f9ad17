"""NATS: the login, JetStream, and whether each service runs and each agent has a replica."""

from contextlib import AsyncExitStack

from nats.aio.client import Client
from nats.js.errors import NotFoundError, ServiceUnavailableError

from dealwright.infra.doctor.diagnosis import SECONDS, CheckFailed, Diagnosis, attempt
from dealwright.infra.doctor.roll_call import call_the_roll
from dealwright.runtime import broker
from dealwright.runtime.settings import Settings

_MEND = (
    "Check DEALWRIGHT_NATS_URL and, if the server wants them, DEALWRIGHT_NATS_CA_FILE, "
    "DEALWRIGHT_NATS_CERT_FILE and DEALWRIGHT_NATS_CREDENTIALS_FILE."
)


async def check_nats(settings: Settings) -> list[Diagnosis]:
    found: list[Diagnosis] = []

    async def check() -> str:
        async with AsyncExitStack() as exits:
            nats = await _connect(settings, exits)
            found.extend(await call_the_roll(nats, await _pulled(nats, settings)))
            version = nats.connected_server_version
            return f"Version {version.major}.{version.minor}.{version.patch}, with JetStream."

    return [await attempt("NATS", check(), _MEND, 3 * SECONDS), *found]


async def _connect(settings: Settings, exits: AsyncExitStack) -> Client:
    """The client would retry for ever, so this stops once every server has failed."""
    errors: list[Exception] = []

    async def report(error: Exception) -> None:
        errors.append(error)
        if len(errors) > settings.nats_url.count(","):
            raise CheckFailed(str(error) or type(error).__name__)

    return await exits.enter_async_context(broker.connected(broker.connection(settings, report)))


async def _pulled(nats: Client, settings: Settings) -> set[str]:
    try:
        stream = await nats.jetstream().stream_info(broker.WORK)
    except ServiceUnavailableError:
        raise CheckFailed("JetStream is off.", "Start nats-server with --jetstream.") from None
    except NotFoundError:
        raise CheckFailed("It has no stream for Dealwright.", "Run `dealwright migrate`.") from None
    if (copies := stream.config.num_replicas or 1) < settings.stream_replicas:
        mend = f"nats stream edit STREAM --replicas {settings.stream_replicas}, for both streams."
        raise CheckFailed(
            f"The streams have fewer copies ({copies}) than the settings ask for.", mend
        )
    consumers = await nats.jetstream().consumers_info(broker.WORK)
    return {each.name for each in consumers if each.num_waiting or each.num_ack_pending}
