"""A feed is one endpoint's reading of a tenant's log. Its position is kept in the database."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from dealwright.runtime.context import Context

_PAGE = 100
_NOTE_STARTS = "INSERT INTO feed_starts SELECT unnest($1::text[]), $2 ON CONFLICT DO NOTHING"
_OPEN = """
    INSERT INTO feeds SELECT $1, $2, coalesce((
        SELECT position FROM events
        WHERE tenant = $1 AND time < (SELECT since FROM feed_starts WHERE key = $3)
        ORDER BY position DESC LIMIT 1
    ), 0)
    WHERE NOT EXISTS (SELECT FROM feeds WHERE tenant = $1 AND name = $2)
"""
_POSITION = "SELECT position FROM feeds WHERE tenant = $1 AND name = $2"
_SAVE = "UPDATE feeds SET position = $3 WHERE tenant = $1 AND name = $2 AND position < $3"
_READ = f"""
    SELECT concat_ws('_', i.epoch, e.tenant, e.position) AS id,
           e.tenant, e.position, e.stream, e.type, e.time, e.actor,
           first.data->>'shadow' IS NOT NULL AS of_a_run, -- Only a run's first event has the field.
           regexp_replace(e.type, '\\.v\\d+$', '') AS name,
           e.data AS public_json, coalesce(e.personal, e.data) AS whole_json
    FROM installation i, events e
    JOIN events first ON (first.tenant, first.stream, first.version) = (e.tenant, e.stream, 1)
    WHERE e.tenant = $1 AND e.position > $2 AND e.position <= $3
      AND regexp_replace(e.type, '\\.v\\d+$', '') = ANY ($4)
      AND first.data->>'shadow' IS DISTINCT FROM 'true'
    ORDER BY e.position LIMIT {_PAGE}
"""


class FeedEntry(NamedTuple):
    """An event as it is stored. Those of shadow runs never become one."""

    id: str
    tenant: str
    position: int
    stream: str
    of_a_run: bool
    name: str
    type: str
    time: datetime
    actor: str
    public_json: str
    whole_json: str


@dataclass(frozen=True)
class Feed:
    name: str
    key: str
    """Tells a feed that all tenants have from one tenant's own of the same name."""
    events: Collection[str]
    take: Callable[[Context, FeedEntry], Awaitable[None]]


async def note_starts(context: Context, feeds: Iterable[Feed], now: datetime) -> None:
    await context.db.pool.execute(_NOTE_STARTS, [feed.key for feed in feeds], now)


async def open_feed(context: Context, tenant: str, feed: Feed) -> int:
    """The feed's position. A new feed starts at the time when it was first configured."""
    async with context.db.transaction(tenant) as connection:
        await connection.execute(_OPEN, tenant, feed.name, feed.key)
        position: int = await connection.fetchval(_POSITION, tenant, feed.name)
    return position


async def next_page(
    context: Context, tenant: str, feed: Feed, after: int, up_to: int
) -> tuple[list[FeedEntry], int]:
    """The feed's next entries, and the position that it has reached once they are taken."""
    rows = await context.db.fetch(tenant, _READ, tenant, after, up_to, list(feed.events))
    entries = [FeedEntry(**row) for row in rows]
    return entries, entries[-1].position if len(entries) == _PAGE else up_to


async def save_position(context: Context, tenant: str, feed: Feed, position: int) -> None:
    async with context.db.transaction(tenant) as connection:
        await connection.execute(_SAVE, tenant, feed.name, position)
