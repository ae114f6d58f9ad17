"""Makes a tenant's views again from its log, in place, while they are read and kept current."""

from dealwright.contracts.views import Rebuilt
from dealwright.notifier import reading, writing
from dealwright.notifier.projector import PROJECTED, load_stories
from dealwright.runtime.broker import ping
from dealwright.runtime.context import Context

_RUNS_AT_ONCE = 200
_STREAMS = "SELECT stream FROM streams WHERE tenant = $1 AND stream > $2 ORDER BY stream LIMIT $3"
_DROP_STRAYS = """
    DELETE FROM cards c WHERE tenant = $1 AND NOT EXISTS (
        SELECT FROM events e WHERE e.tenant = $1 AND e.position = c.number AND e.version = 1
    )
"""
_DROP_SUMS = "DELETE FROM figures WHERE tenant = $1"
_SUM_AGAIN = """
    WITH summed AS (
        INSERT INTO figures SELECT $1, day, line, key, sum(value::bigint)
        FROM cards, json_each_text(cards.figures::json) WHERE tenant = $1 GROUP BY day, line, key
    ), counted AS (
        SELECT key, count(*) FROM cards,
        unnest(ARRAY['stage:' || stage, 'status:' || status, 'inbox:' || inbox]) key
        WHERE tenant = $1 AND key IS NOT NULL GROUP BY key
    )
    UPDATE checkpoints SET generation = generation + 1,
        counts = (SELECT coalesce(jsonb_object_agg(key, count), '{}') FROM counted)
    WHERE tenant = $1
"""


async def rebuild(context: Context, tenant: str) -> Rebuilt:
    runs, corrected, last = 0, 0, ""
    while streams := await _streams_after(context, tenant, last):
        checked, wrong = await _refold(context, tenant, streams)
        runs += checked
        corrected += wrong
        last = streams[-1]
    async with context.db.transaction(tenant) as connection:
        await writing.lock(connection, tenant)
        for statement in (_DROP_STRAYS, _DROP_SUMS, _SUM_AGAIN):
            await connection.execute(statement, tenant)
    await ping(context.nats, PROJECTED, [tenant])
    cursor, _ = await reading.checkpoint(context.db, tenant)
    return Rebuilt(**dict(cursor.placed), runs=runs, corrected=corrected)


async def _streams_after(context: Context, tenant: str, last: str) -> list[str]:
    rows = await context.db.fetch(tenant, _STREAMS, tenant, last, _RUNS_AT_ONCE)
    return [row["stream"] for row in rows]


async def _refold(context: Context, tenant: str, streams: list[str]) -> tuple[int, int]:
    """How many of the streams are runs, and how many of their cards were wrong."""
    position = (await reading.checkpoint(context.db, tenant)).cursor.position
    rows = [writing.row(story) for story in await load_stories(context, tenant, streams, position)]
    async with context.db.transaction(tenant) as connection:
        views = await writing.lock(connection, tenant)
        stored = {each.number: each for each in await views.stored(rows)}
        # The projector has just written these from the log, and further on.
        overtaken = {n for n, each in stored.items() if position < each.position <= views.position}
        wrong = [
            row for row in rows if row.number not in overtaken and row != stored.get(row.number)
        ]
        old = [stored[row.number] for row in wrong if row.number in stored]
        await views.replace(old, wrong, views.position)
    return len(rows), len(wrong)
