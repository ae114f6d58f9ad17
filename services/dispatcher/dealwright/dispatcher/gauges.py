"""Measures what waits, and for how long. Every replica does, so a stuck leader shows too."""

import asyncio
from collections import Counter
from datetime import UTC, datetime

from nats.js import JetStreamContext

from dealwright.contracts.envelope import work_subject
from dealwright.runtime import metrics
from dealwright.runtime.broker import WORK
from dealwright.runtime.context import Context
from dealwright.runtime.replay import replay

_STATUSES = ("queued", "working", "needs_review", "waiting", "failed")
# One count for each, so that each uses its partial index and none reads the finished runs.
_RUNS = "SELECT " + ", ".join(
    f"(SELECT count(*) FROM streams WHERE status = '{status}')" for status in _STATUSES
)
_UNPUBLISHED = """
    SELECT coalesce(sum(h.position - e.position + 1), 0), min(e.time)
    FROM heads h LEFT JOIN cursors c USING (tenant)
    JOIN events e ON e.tenant = h.tenant COLLATE "C" AND e.position = coalesce(c.position, 0) + 1
"""


async def measure_log(context: Context) -> None:
    while True:
        [counts] = await context.db.pool.fetch(_RUNS)
        for status, count in zip(_STATUSES, counts, strict=True):
            metrics.RUNS.labels(status).set(count)
        [(events, oldest)] = await context.db.pool.fetch(_UNPUBLISHED)
        metrics.LAG_EVENTS.set(events)
        metrics.LAG_SECONDS.set(_age(oldest))
        metrics.export(metrics.LAG_EVENTS)
        metrics.export(metrics.LAG_SECONDS)
        metrics.MEASURED.labels("log").set_to_current_time()
        await asyncio.sleep(context.settings.ack_wait / 3)


async def measure_broker(context: Context) -> None:
    jetstream, agents = context.nats.jetstream(), set[str]()
    while True:
        # The wait comes first, so that the leader has provisioned the stream.
        await asyncio.sleep(context.settings.ack_wait / 3)
        # Counted in the stream, so that work for an agent that has never run shows too.
        stream = await jetstream.stream_info(WORK, subjects_filter=">")
        backlog = Counter[str]()
        for subject, count in (stream.state.subjects or {}).items():
            backlog[subject.split(".")[2]] += count
        agents |= {*backlog, *(each.name for each in await jetstream.consumers_info(WORK))}
        for agent in agents:
            oldest = await _oldest(jetstream, agent) if backlog[agent] else None
            metrics.BACKLOG.labels(agent).set(backlog[agent])
            metrics.OLDEST_SECONDS.labels(agent).set(_age(oldest))
        metrics.MEASURED.labels("broker").set_to_current_time()


async def _oldest(jetstream: JetStreamContext, agent: str) -> datetime | None:
    first = await anext(replay(jetstream, WORK, work_subject(agent, "*")), None)
    return datetime.fromisoformat(str(first.event["time"])) if first else None


def _age(time: datetime | None) -> float:
    return (datetime.now(UTC) - time).total_seconds() if time else 0
