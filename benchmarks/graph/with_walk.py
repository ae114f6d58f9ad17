"""The usual retrieval: eight seeds from an HNSW index, and a recursive walk of three hops.

It has tables of its own, laid out for this query, and no row-level security to pay for.
"""

import asyncpg
import orjson

from dealwright.runtime.embeddings import DIMENSIONS, Vector

_TABLES = f"""
    CREATE TABLE nodes AS SELECT id, kind, data FROM entities;
    ALTER TABLE nodes ADD PRIMARY KEY (id);
    CREATE TABLE links AS
        SELECT source AS a, target AS b, kind = 'owner' AS to_owner FROM edges
        UNION SELECT target, source, false FROM edges ORDER BY a;
    CREATE INDEX ON links (a) INCLUDE (b, to_owner);
    CREATE TABLE passages AS SELECT tenant, entity, embedding::vector({DIMENSIONS}) FROM chunks;
    CREATE INDEX ON passages (tenant);
    SET maintenance_work_mem = '256MB';
    CREATE INDEX ON passages USING hnsw (embedding vector_cosine_ops);
    SET hnsw.iterative_scan = strict_order;
    SET jit = off
"""
_SEEDS = "SELECT entity FROM passages WHERE tenant = $1 ORDER BY embedding <=> $2 LIMIT 8"
_WALK = f"""
    WITH RECURSIVE walk (id, hops, owner) AS (
        SELECT entity, 0, false FROM ({_SEEDS}) seeds
        UNION
        SELECT b, hops + 1, to_owner FROM walk JOIN links ON a = id
        WHERE hops < 3 AND (NOT owner OR $3)
    )
    SELECT jsonb_agg(nodes) FROM nodes WHERE id = ANY (ARRAY(SELECT id FROM walk))
"""


async def prepare(db: asyncpg.Connection) -> None:
    await db.execute(_TABLES)


async def seeds(db: asyncpg.Connection, tenant: str, query: Vector) -> set[int]:
    return {entity for (entity,) in await db.fetch(_SEEDS, tenant, query)}


async def walk(db: asyncpg.Connection, tenant: str, query: Vector, *, past_owners: bool) -> int:
    """Gives how many entities it found. An owner leads to hundreds of unrelated accounts."""
    return len(orjson.loads(await db.fetchval(_WALK, tenant, query, past_owners)))
