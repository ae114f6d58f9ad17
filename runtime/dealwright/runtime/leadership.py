"""Work that one replica does while the others stand by for its advisory lock."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dealwright.runtime.database import Connection, Database
from dealwright.runtime.logs import logger

_LOCK_IDLE = "SET idle_session_timeout = '15s'"
_TRY_LOCK = "SELECT pg_try_advisory_lock(hashtext('dealwright.' || $1))"


@asynccontextmanager
async def leading(db: Database, duty: str) -> AsyncIterator[Connection]:
    """Gives the lock's connection. Keep using it: if the leader freezes, the lock passes on."""
    connection = await db.connect()
    try:
        await connection.execute(_LOCK_IDLE)
        while not await connection.fetchval(_TRY_LOCK, duty):  # noqa: ASYNC110
            await asyncio.sleep(1)
        logger.info("This replica now leads: %s", duty)
        yield connection
    finally:
        connection.terminate()
