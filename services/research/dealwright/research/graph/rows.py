"""The SQL that stores the graph. Each statement takes a whole batch."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import orjson

from dealwright.research.graph.entities import Entity, Handles, handle
from dealwright.runtime.database import Connection

ENTITY = "n.id, n.kind, n.crm_id, n.data, n.properties, n.origin, n.version, n.implied"

# A tenant's tables grow a thousandfold within one import, long before they are analysed, so a plan
# that was made for the first batch must also suit the last.
_BEGIN = """
    SELECT pg_advisory_xact_lock(hashtextextended('dealwright.graph:' || current_tenant(), 0)),
           set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
           set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
           set_config('plan_cache_mode', 'force_generic_plan', true)
"""
_SAME = f"""
    SELECT {ENTITY} FROM entities n WHERE NOT n.implied AND n.id = ANY (ARRAY(
        SELECT same.id FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])
            AS r (kind, handle, strong, weak), LATERAL (
            SELECT entity AS id FROM handles WHERE handle = r.handle
            UNION ALL (SELECT id FROM entities WHERE strong_key = r.strong AND kind = r.kind
                       ORDER BY crm_id LIMIT 25)
            UNION ALL (SELECT id FROM entities WHERE weak_key = r.weak AND kind = r.kind
                       ORDER BY crm_id LIMIT 25)
        ) same
    ))
"""
_ANSWERING = f"""
    SELECT w.handle, {ENTITY} FROM unnest($1::text[]) w (handle), LATERAL (
        SELECT entity FROM handles WHERE handle = w.handle ORDER BY entity LIMIT 25
    ) h, LATERAL (SELECT * FROM entities WHERE id = h.entity LIMIT 1) n
"""
_SAVE = """
    INSERT INTO entities SELECT current_tenant(), *, now() FROM unnest(
        $1::bigint[], $2::text[], $3::text[], $4::text[], $5::text[], $6::boolean[],
        $7::jsonb[], $8::jsonb[], $9::text[], $10::integer[]
    ) ON CONFLICT (id, tenant) DO UPDATE SET
        (crm_id, strong_key, weak_key, data, properties, origin, version, as_of) = (
            excluded.crm_id, excluded.strong_key, excluded.weak_key, excluded.data,
            excluded.properties, excluded.origin, excluded.version, excluded.as_of
        )
"""
_ADD_HANDLES = (
    "INSERT INTO handles SELECT current_tenant(), * FROM unnest($1::text[], $2::bigint[])"
)
_ADD_EDGES = """
    INSERT INTO edges SELECT current_tenant(), * FROM unnest(
        $1::bigint[], $2::text[], $3::text[], $4::integer[], $5::text[],
        $6::text[], $7::text[], $8::text[], $9::bigint[]
    )
"""
_ASKING = """
    SELECT source, kind, target, by_id, by_address, by_name FROM edges WHERE by_id = ANY ($1) UNION
    SELECT source, kind, target, by_id, by_address, by_name FROM edges WHERE by_address = ANY ($1)
    UNION
    SELECT source, kind, target, by_id, by_address, by_name FROM edges WHERE by_name = ANY ($1)
"""
_REPOINT = """
    UPDATE edges e SET target = new.target
    FROM unnest($1::bigint[], $2::text[], $3::bigint[]) new (source, kind, target)
    WHERE e.source = ANY (ARRAY[new.source]) AND e.kind = new.kind
"""
_DROP_UNLINKED = """
    DELETE FROM entities n WHERE id = ANY ($1) AND implied
    AND (SELECT true FROM edges WHERE target = n.id LIMIT 1) IS NULL
"""


async def begin(connection: Connection) -> None:
    """Waits for the tenant's other batches, which could otherwise store the same record twice."""
    await connection.execute(_BEGIN)


async def new_ids(connection: Connection, count: int) -> list[int]:
    query = "SELECT nextval('entity_ids') FROM generate_series(1, $1::integer)"
    return [id for (id,) in await connection.fetch(query, count)]


async def claimed(connection: Connection, keys: Collection[str]) -> set[str]:
    query = "SELECT key FROM claims WHERE key = ANY ($1)"
    return {key for (key,) in await connection.fetch(query, keys)}


async def possibly_same(connection: Connection, records: Iterable[Entity]) -> list[Entity]:
    wanted = [(r.kind, handle(r.kind, "id", r.crm_id), *r.natural_key()) for r in records]
    return [entity_in(row) for row in await fetch_by_columns(connection, _SAME, wanted)]


async def answering(connection: Connection, links: Iterable[Handles]) -> dict[str, list[Entity]]:
    answers = defaultdict(list)
    for name, *row in await connection.fetch(_ANSWERING, {h for link in links for h in link if h}):
        answers[name].append(entity_in(row))
    return answers


async def save(connection: Connection, entities: Collection[Entity]) -> None:
    """Stores them with their handles."""
    ids = [entity.id for entity in entities]
    await fetch_by_columns(connection, _SAVE, [_row(entity) for entity in entities])
    await connection.execute("DELETE FROM handles WHERE entity = ANY ($1)", ids)
    await fetch_by_columns(
        connection, _ADD_HANDLES, [(h, e.id) for e in entities for h in e.handles()]
    )


async def confirm(connection: Connection, ids: Collection[int]) -> None:
    await connection.execute("UPDATE entities SET as_of = now() WHERE id = ANY ($1)", ids)


async def drop_edges(connection: Connection, sources: Collection[int]) -> set[int | None]:
    """Gives what they pointed at."""
    query = "DELETE FROM edges WHERE source = ANY ($1) RETURNING target"
    return {target for (target,) in await connection.fetch(query, sources)}


async def add_edges(connection: Connection, rows: Sequence[Sequence[Any]]) -> None:
    await fetch_by_columns(connection, _ADD_EDGES, rows)


async def edges_asking_for(
    connection: Connection, handles: Collection[str]
) -> list[tuple[int, str, int | None, Handles]]:
    edges = await connection.fetch(_ASKING, handles)
    return [(source, kind, target, Handles(*link)) for source, kind, target, *link in edges]


async def repoint(connection: Connection, edges: Sequence[tuple[int, str, int | None]]) -> None:
    await fetch_by_columns(connection, _REPOINT, edges)


async def drop_unlinked_implied(connection: Connection, ids: Collection[int | None]) -> None:
    await connection.execute(_DROP_UNLINKED, ids)


async def fetch_by_columns(
    connection: Connection, query: str, rows: Sequence[Sequence[Any]]
) -> list[Any]:
    """Runs a statement that takes one array for each column of the rows."""
    return await connection.fetch(query, *zip(*rows, strict=True)) if rows else []


def entity_in(row: Iterable[Any]) -> Entity:
    """From the columns of `ENTITY`."""
    id, kind, crm_id, data, properties, *rest = row
    return Entity(id, kind, crm_id, orjson.loads(data), orjson.loads(properties), *rest)


def _row(entity: Entity) -> tuple[Any, ...]:
    """In the order of the table's columns."""
    strong, weak = entity.natural_key()
    identity = entity.id, entity.kind, entity.crm_id, strong or None, weak or None, entity.implied
    data, properties = orjson.dumps(entity.data).decode(), orjson.dumps(entity.properties).decode()
    return *identity, data, properties, entity.origin, entity.version
