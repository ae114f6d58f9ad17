"""Wakes each run that waits for an agent while the broker holds no message for it.

Its writer may have died straight after the commit, or the broker may have lost the message.
"""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import count

from nats.aio.client import Client

from dealwright.contracts.envelope import work_subject
from dealwright.dispatcher.outbox import COMMITTED
from dealwright.runtime.broker import WORK, connection_number, provision_streams
from dealwright.runtime.context import Context
from dealwright.runtime.messages import Committed
from dealwright.runtime.replay import replay

# A message can also go without a restart, as when an operator purges the stream.
_SEARCHES_BETWEEN_FULL_READS = 12
# Only once its last event is published, so that the lines stay paused while that is not possible.
_WAITING = f"""
    SELECT s.due, {COMMITTED} FROM streams s
    JOIN events e ON (e.tenant, e.stream, e.version) = (s.tenant, s.stream, s.version)
    JOIN cursors c ON c.tenant = e.tenant AND c.position >= e.position
    WHERE s.status IN ('working', 'needs_review', 'waiting', 'failed')
        AND s.due <> '{{}}' AND s.updated_at < $1
    ORDER BY s.updated_at
"""


async def wake_stalled_runs(context: Context) -> None:
    patience, backlog = context.settings.ack_wait / 3, _Backlog(context.nats)
    for search in count():
        await asyncio.sleep(patience)
        await provision_streams(context.nats.jetstream(), context.settings)
        if search % _SEARCHES_BETWEEN_FULL_READS == 0:
            backlog.forget()
        since = datetime.now(UTC) - timedelta(seconds=patience)
        if not await context.db.pool.fetchrow(_WAITING, since):
            continue
        # In this order, a message that is dealt with meanwhile is not taken for a lost one.
        await backlog.read()
        for due, *fields in await context.db.pool.fetch(_WAITING, since):
            last = Committed._make(fields)
            for agent in due:
                if backlog.lacks(agent, last):
                    message = last.work_message(agent)
                    await context.nats.publish(message.subject, message.body)


class _Backlog:
    """The work messages that the broker held. Remembered, so that a search reads only new ones."""

    def __init__(self, nats: Client) -> None:
        self._nats = nats
        self._held: set[tuple[str, str]] = set()
        self._read_to = 0
        self._connection = connection_number(nats)

    def forget(self) -> None:
        self._held, self._read_to = set(), 0

    async def read(self) -> None:
        if self._connection != (connection := connection_number(self._nats)):
            self._connection = connection
            self.forget()
        async for held in replay(self._nats.jetstream(), WORK, after=self._read_to):
            self._held.add((held.subject, held.event["subject"]))
            self._read_to = held.sequence

    def lacks(self, agent: str, event: Committed) -> bool:
        return (work_subject(agent, event.tenant), event.stream) not in self._held
