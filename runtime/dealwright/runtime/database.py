"""A service's connections to PostgreSQL, each logged in as the service's own role."""

import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

import asyncpg

from dealwright.runtime.settings import Settings
from dealwright.runtime.spans.sql import trace_query
from dealwright.runtime.telemetry import tracing

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]
else:
    Connection = asyncpg.Connection

OUT_OF_REACH = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    # asyncpg's words for a connection that ended between two statements.
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
"""What is raised while the server is down or restarting."""

_SET_TENANT = "SELECT set_config('dealwright.tenant', $1, true)"
# A frozen process must not hold its locks, and a lost server must not hold a caller, for ever.
_OPTIONS: dict[str, Any] = {
    "timeout": 10,
    "command_timeout": 120,
    "server_settings": {"idle_in_transaction_session_timeout": "30s", "jit": "off"},
}


def role_name(service: str) -> str:
    return f"dealwright_{service}"


def role_password(settings: Settings, service: str) -> str:
    """Follows from the owner's password, so one service's login gives away no other's."""
    key = f"{settings.secret}:{urlsplit(settings.database_url).password}"
    return hmac.new(key.encode(), role_name(service).encode(), "sha256").hexdigest()


def service_url(settings: Settings, service: str) -> str:
    url = urlsplit(settings.database_url)
    if url.username == role_name(service):
        return settings.database_url
    login = f"{role_name(service)}:{role_password(settings, service)}"
    return url._replace(netloc=f"{login}@{url.netloc.rpartition('@')[2]}").geturl()


class Database:
    def __init__(self, url: str, size: int = 6) -> None:
        self._url = url
        self._after_commit: dict[Connection, list[Callable[[], Awaitable[None]]]] = {}
        self.pool = asyncpg.create_pool(
            url, min_size=1, max_size=size, init=_trace, reset=_leave_as_is, **_OPTIONS
        )

    async def __aenter__(self) -> "Database":
        await self.pool
        return self

    async def __aexit__(self, *_: object) -> None:
        self.pool.terminate()

    async def connect(self) -> Connection:
        """A connection outside the pool, for a session's lock."""
        return cast(Connection, await asyncpg.connect(self._url, **_OPTIONS))

    @asynccontextmanager
    async def transaction(self, tenant: str) -> AsyncIterator[Connection]:
        """A transaction that sees this tenant's rows alone."""
        async with self.pool.acquire() as pooled:
            connection = cast(Connection, pooled)
            afterwards = self._after_commit[connection] = []
            try:
                async with connection.transaction():
                    await connection.execute(_SET_TENANT, tenant)
                    yield connection
            finally:
                del self._after_commit[connection]
        for action in afterwards:
            await action()

    async def fetch(self, tenant: str, query: str, *values: object) -> list[asyncpg.Record]:
        """One statement, in a transaction of its own."""
        async with self.transaction(tenant) as connection:
            return await connection.fetch(query, *values)

    def after_commit(self, transaction: Connection, action: Callable[[], Awaitable[None]]) -> None:
        self._after_commit[transaction].append(action)


async def _trace(connection: Connection) -> None:
    if tracing():
        connection.add_query_logger(trace_query)


async def _leave_as_is(connection: object) -> None:
    """Every setting is local to its transaction, so a release needs no round trip."""
