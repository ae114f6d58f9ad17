"""A service's context without a broker or a harness, for calling its functions directly."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace

from dealwright.runtime.context import Context
from dealwright.runtime.database import Database, service_url
from dealwright.runtime.log import Log
from dealwright.runtime.runs import Recent, Runs
from dealwright.runtime.settings import Settings
from dealwright.runtime.signing import Signer
from dealwright.runtime.tenants import Tenants


@asynccontextmanager
async def bare_context(service: str, settings: Settings) -> AsyncIterator[Context]:
    database = Database(service_url(settings, service), settings.database_connections)
    async with database as db, AsyncExitStack() as exits:
        signer, nats = Signer(settings.secret), SimpleNamespace(publish=_nobody_listens)
        log = Log(db, signer)
        tenants = Tenants(log)
        yield Context(settings, signer, nats, db, log, tenants, Runs(log, tenants, Recent()), exits)


async def _nobody_listens(*message: object) -> None:
    pass
