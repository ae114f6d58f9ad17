"""Passages of tickets and notes, and their vectors.

An import only stores the text. The vectors follow in the background, and a lead that comes sooner,
or after a restart or a change of model, has those of its own account made at once.
"""

import asyncio
import time
from collections.abc import Collection, Mapping
from contextlib import nullcontext

from pgvector import Vector

from dealwright.research.graph.entities import Entity
from dealwright.research.graph.rows import fetch_by_columns
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection
from dealwright.runtime.embeddings import embed

_SLICE = 8  # The model takes texts in turn, so a live lead waits for no more than this many.

_ADD = """
    INSERT INTO chunks SELECT current_tenant(), * FROM unnest($1::bigint[], $2::int[], $3::text[])
"""
_WAITING = "SELECT entity FROM chunks WHERE model IS NULL ORDER BY entity LIMIT 64"
_UNEMBEDDED = """
    SELECT entity, number, text FROM chunks WHERE entity = ANY ($1) AND model IS DISTINCT FROM $2
"""
# A row that an import holds is about to be replaced, and waiting for it could deadlock.
_KEEP = """
    UPDATE chunks SET model = $4, embedding = $5::text::vector WHERE ctid = (
        SELECT ctid FROM chunks WHERE entity = $1 AND number = $2 AND text = $3
        FOR UPDATE SKIP LOCKED
    )
"""


async def rewrite(
    connection: Connection, entities: Collection[Entity], before: Mapping[int, Entity]
) -> None:
    """Keeps the vectors of those whose words are as they were."""
    changed = {}
    for entity in entities:
        passages, old = entity.passages(), before.get(entity.id)
        if old is None or old.passages() != passages:
            changed[entity.id] = passages
    rows = [(id, number, text) for id in changed for number, text in enumerate(changed[id])]
    await connection.execute("DELETE FROM chunks WHERE entity = ANY ($1)", list(changed))
    await fetch_by_columns(connection, _ADD, rows)


async def embed_entities(context: Context, tenant: str, ids: Collection[int]) -> None:
    model = context.settings.embedding_model
    chunks = await context.db.fetch(tenant, _UNEMBEDDED, ids, model)
    vectors = []
    for start in range(0, len(chunks), _SLICE):
        vectors += await embed(context, [each["text"] for each in chunks[start : start + _SLICE]])
    rows = [(*c, model, Vector(v).to_text()) for c, v in zip(chunks, vectors, strict=True)]
    async with context.db.transaction(tenant) as connection:
        await connection.executemany(_KEEP, rows)


def backlog(context: Context) -> nullcontext[asyncio.Queue[str]]:
    """The tenants that may have passages without a vector."""
    return nullcontext(asyncio.Queue())


async def embed_backlog(context: Context) -> None:
    """The service's task. Tenants take turns, and it rests for as long as it works."""
    tenants = await context.resource(backlog)
    while True:
        tenant = await tenants.get()
        started = time.monotonic()
        ids = [id for (id,) in await context.db.fetch(tenant, _WAITING)]
        if ids:
            await embed_entities(context, tenant, ids)
            tenants.put_nowait(tenant)
            await asyncio.sleep(time.monotonic() - started)
