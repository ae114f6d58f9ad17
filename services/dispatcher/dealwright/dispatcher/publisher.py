"""The log is the outbox: this publishes what has committed, in each tenant's order."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import asyncpg
from nats.aio.msg import Msg

from dealwright.contracts.envelope import event_subject, work_subject
from dealwright.dispatcher.messages import COLUMNS, Message, envelope, publish, sending
from dealwright.runtime.broker import APPENDED, PUBLISHED, ping
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection

_POLL_SECONDS = 1
_PER_TENANT = 500
_UNPUBLISHED = f"""
    SELECT {COLUMNS} FROM unnest($1::text[], $2::bigint[]) c(tenant, position),
    LATERAL (
        SELECT {COLUMNS} FROM events e WHERE e.tenant = c.tenant AND e.position > c.position
        ORDER BY e.position LIMIT {_PER_TENANT}
    ) e
"""
_SAVE = """
    INSERT INTO cursors SELECT * FROM unnest($1::text[], $2::bigint[])
    ON CONFLICT (tenant) DO UPDATE SET position = excluded.position
"""
_BEHIND = """
    SELECT tenant FROM heads h LEFT JOIN cursors c USING (tenant)
    WHERE h.position > coalesce(c.position, 0)
"""


class Publisher:
    def __init__(
        self, context: Context, connection: Connection, notice: Callable[[str, str], None]
    ) -> None:
        """`notice` is told the tenant and the type of each event that has been published."""
        self._nats, self._connection, self._notice = context.nats, connection, notice
        self._cursors: dict[str, int] = {}
        self._unsaved: dict[str, int] = {}
        self._behind: set[str] = set()
        self._woken = asyncio.Event()

    async def run(self) -> None:
        epoch = await self._connection.fetchval("SELECT epoch FROM installation")
        self._cursors = {row[0]: row[1] for row in await self._connection.fetch("TABLE cursors")}
        pings = await self._nats.subscribe(APPENDED, cb=self._wake)
        try:
            while True:
                await self._poll()
                next_poll = time.monotonic() + _POLL_SECONDS
                while (left := next_poll - time.monotonic()) > 0:
                    if self._behind:
                        await self._publish(epoch)
                        continue
                    self._woken.clear()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(left):
                            await self._woken.wait()
        finally:
            await pings.unsubscribe()

    async def _wake(self, message: Msg) -> None:
        self._behind.update(message.data.decode().split())
        self._woken.set()

    async def _poll(self) -> None:
        """Cursors are saved late: publishing twice is harmless, and a commit for each is not."""
        if self._unsaved:
            await self._connection.execute(_SAVE, [*self._unsaved], [*self._unsaved.values()])
            self._unsaved.clear()
        self._behind.update(row[0] for row in await self._connection.fetch(_BEHIND))

    async def _publish(self, epoch: int) -> None:
        tenants, self._behind = list(self._behind), set()
        after = {tenant: self._cursors.get(tenant, 0) for tenant in tenants}
        rows = await self._connection.fetch(_UNPUBLISHED, tenants, [*after.values()])
        if not rows:
            return
        with sending(rows) as traceparents:
            sent = zip(rows, traceparents, strict=True)
            await publish(
                self._nats, [each for row, at in sent for each in _messages(row, epoch, at)]
            )
        reached = {row["tenant"]: row["position"] for row in rows}
        self._cursors |= reached
        self._unsaved |= reached
        self._behind |= {name for name, at in reached.items() if at - after[name] == _PER_TENANT}
        await ping(self._nats, PUBLISHED, reached)
        for row in rows:
            self._notice(row["tenant"], row["type"])


def _messages(row: asyncpg.Record, epoch: int, traceparent: str | None) -> Iterator[Message]:
    id, body = envelope(row, epoch, traceparent)
    for agent in row["wakes"] or ():
        yield Message(work_subject(agent, row["tenant"]), body, f"{id}.{agent}")
    yield Message(event_subject(row["type"], row["tenant"]), body, id)
