"""The log is the outbox: this publishes what has committed, in each tenant's order."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from nats.aio.msg import Msg

from dealwright.dispatcher.outbox import COMMITTED, Outbox
from dealwright.runtime.broker import APPENDED, DISPATCHING, PUBLISHED, ping
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection
from dealwright.runtime.messages import Committed
from dealwright.runtime.spans.sends import sending_events

_POLL_SECONDS = 1
_EVENTS_AT_ONCE = 1000
_UNPUBLISHED = f"""
    SELECT next.* FROM unnest($1::text[], $2::bigint[]) c(tenant, position),
    LATERAL (
        SELECT {COMMITTED} FROM events e WHERE e.tenant = c.tenant AND e.position > c.position
        ORDER BY e.position LIMIT $3
    ) next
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
        self,
        context: Context,
        connection: Connection,
        outbox: Outbox,
        notice: Callable[[Committed], None],
    ) -> None:
        """`notice` is told of each event that has been published."""
        self._nats, self._connection, self._notice = context.nats, connection, notice
        self._outbox = outbox
        self._cursors: dict[str, int] = {}
        self._unsaved: dict[str, int] = {}
        self._behind: set[str] = set()
        self._woken = asyncio.Event()

    async def run(self) -> None:
        self._cursors = {row[0]: row[1] for row in await self._connection.fetch("TABLE cursors")}
        pings = await self._nats.subscribe(APPENDED, cb=self._wake)
        try:
            while True:
                self._behind.update(row[0] for row in await self._connection.fetch(_BEHIND))
                await self._follow(until=time.monotonic() + _POLL_SECONDS)
                await self._save()
                await ping(self._nats, DISPATCHING, ())
        finally:
            await pings.unsubscribe()

    async def _wake(self, message: Msg) -> None:
        self._behind.update(message.data.decode().split())
        self._woken.set()

    async def _follow(self, until: float) -> None:
        while (left := until - time.monotonic()) > 0:
            if self._behind:
                await self._publish()
                continue
            self._woken.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._woken.wait()

    async def _publish(self) -> None:
        tenants, self._behind = list(self._behind), set()
        after = {tenant: self._cursors.get(tenant, 0) for tenant in tenants}
        each = max(_EVENTS_AT_ONCE // len(tenants), 1)
        rows = await self._connection.fetch(_UNPUBLISHED, tenants, [*after.values()], each)
        if not (events := list(map(Committed._make, rows))):
            return
        with sending_events(events) as traceparents:
            await self._outbox.publish(list(map(Committed.event_message, events, traceparents)))
        reached = {event.tenant: event.position for event in events}
        self._cursors |= reached
        self._unsaved |= reached
        self._behind |= {name for name, at in reached.items() if at - after[name] == each}
        await ping(self._nats, PUBLISHED, reached)
        for event in events:
            self._notice(event)

    async def _save(self) -> None:
        """Cursors are saved late: publishing twice is harmless, and a commit for each is not."""
        if self._unsaved:
            await self._connection.execute(_SAVE, [*self._unsaved], [*self._unsaved.values()])
            self._unsaved.clear()
