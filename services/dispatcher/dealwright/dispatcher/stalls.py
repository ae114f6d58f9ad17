"""Wakes runs whose message the broker has lost, as after a power cut or a wipe.

A run has stalled if it has waited for an agent since before the oldest message that the agent has.
So a long backlog or a retry's wait is never mistaken for a loss.
"""

import asyncio
from datetime import UTC, datetime, timedelta

from dealwright.contracts.envelope import work_subject
from dealwright.dispatcher.messages import COLUMNS, Message, envelope, publish
from dealwright.runtime.broker import oldest_waiting, provision_streams
from dealwright.runtime.context import Context

_SEARCHES_A_SPELL = 24
_WAITING = f"""
    SELECT {COLUMNS}, s.due FROM streams s
    JOIN events e ON (e.tenant, e.stream, e.version) = (s.tenant, s.stream, s.version)
    JOIN cursors c ON c.tenant = e.tenant AND c.position >= e.position
    WHERE s.status IN ('working', 'waiting', 'failed') AND s.due <> '{{}}' AND s.updated_at < $1
    ORDER BY s.updated_at
"""


async def wake_stalled_runs(context: Context) -> None:
    jetstream, patience = context.nats.jetstream(), context.settings.ack_wait / 3
    epoch = await context.db.pool.fetchval("SELECT epoch FROM installation")
    while True:
        await asyncio.sleep(patience)
        await provision_streams(jetstream, context.settings)
        now = datetime.now(UTC)
        waiting = await context.db.pool.fetch(_WAITING, now - timedelta(seconds=patience))
        agents = {agent for row in waiting for agent in row["due"]}
        oldest = {agent: await oldest_waiting(jetstream, agent) or now for agent in agents}
        # A run looks lost until its new message is the oldest. The id keeps it from getting one
        # on every search meanwhile.
        spell = int(now.timestamp() / (patience * _SEARCHES_A_SPELL))
        lost = [
            Message(work_subject(agent, row["tenant"]), body, f"{id}.{agent}.{spell}")
            for row in waiting
            for agent in row["due"]
            # Events are published in the order of their commits, which their times only approach.
            if row["time"] < oldest[agent] - timedelta(seconds=patience)
            for id, body in [envelope(row, epoch)]
        ]
        await publish(context.nats, lost)
