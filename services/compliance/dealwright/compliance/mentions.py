"""Where the log still holds personal data that must go."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from dealwright.runtime.database import Connection, Database

_PAGE = 500
_OWED = f"""
    SELECT stream, in_a_run, array_agg(version) AS versions, array_agg(person) AS people
    FROM owed_erasure GROUP BY stream, in_a_run ORDER BY min(version) LIMIT {_PAGE}
"""
# A run that waits for an agent, a timer or a change of mode is not old, however long it has waited.
_OLD = f"""
    SELECT stream, s.thread IS NOT NULL AS in_a_run, array_agg(m.version) AS versions
    FROM mentions m JOIN streams s USING (tenant, stream)
    WHERE CASE WHEN s.thread IS NOT NULL
        THEN m.version = 1 AND s.updated_at < $1 AND s.wake_at IS NULL AND s.held_by IS NULL
            AND s.status IN ('done', 'needs_review', 'failed')
        ELSE $1 > (
            SELECT time FROM events e
            WHERE (e.tenant, e.stream, e.version) = (m.tenant, m.stream, m.version)
        ) END
    GROUP BY 1, 2 LIMIT {_PAGE}
"""


class Mentions(NamedTuple):
    """Events of one stream that concern a person."""

    stream: str
    in_a_run: bool
    versions: list[int]
    people: Collection[str] = ()

    @property
    def own_run(self) -> bool:
        return self.in_a_run and 1 in self.versions


async def tenants(db: Database) -> list[str]:
    return [name for (name,) in await db.pool.fetch("SELECT tenant_names()")]


async def owed(db: Database, tenant: str) -> list[Mentions]:
    return [Mentions(**row) for row in await db.fetch(tenant, _OWED)]


async def older_than(db: Database, tenant: str, cutoff: datetime) -> list[Mentions]:
    return [Mentions(**row) for row in await db.fetch(tenant, _OLD, cutoff)]


async def blank(connection: Connection, stream: str, versions: Collection[int]) -> None:
    await connection.execute("SELECT blank($1, $2)", stream, list(versions))


async def positions(db: Database, tenant: str) -> tuple[int, int]:
    """Of the log's head, and of the views, which keep a person until they have caught up."""
    [(head, views)] = await db.fetch(tenant, "SELECT position, views_position() FROM heads")
    return head, views
