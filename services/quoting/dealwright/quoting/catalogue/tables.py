"""The statements that write the catalogue: a few for each batch, however many rows it has."""

from collections.abc import Iterable, Mapping

from pydantic_core import to_json

from dealwright.quoting.catalogue.facts import Key, Table, Values
from dealwright.runtime.database import Connection

_LOCK = """
    INSERT INTO catalogues (tenant) VALUES (current_tenant())
    ON CONFLICT (tenant) DO UPDATE SET version = catalogues.version RETURNING version
"""
_ADVANCE = """
    UPDATE catalogues SET version = $1, listing = CASE WHEN $2 THEN $1 ELSE listing END
"""
# Two SKUs are enough to know that a link is ambiguous.
_SKUS = """
    SELECT linked_by, product, CASE linked_by
        WHEN 'id' THEN ARRAY(SELECT sku FROM products WHERE id = product LIMIT 2)
        ELSE ARRAY(SELECT sku FROM products WHERE name_key = product LIMIT 2) END
    FROM unnest($1::text[], $2::text[]) AS link (linked_by, product)
"""


async def lock(connection: Connection) -> int:
    """Locks the tenant's catalogue until the transaction ends, and gives its version."""
    await keep_to_indexes(connection)
    version: int = await connection.fetchval(_LOCK)
    return version


async def keep_to_indexes(connection: Connection) -> None:
    """A plan that was cached while a table was small must not scan it once it has grown."""
    await connection.execute("SET LOCAL enable_seqscan = off")


async def advance(connection: Connection, version: int, *, listing: bool) -> None:
    await connection.execute(_ADVANCE, version, listing)


async def skus_of(connection: Connection, links: Iterable[Key]) -> dict[Key, list[str]]:
    """The products that each link by id or by name fits."""
    columns = list(zip(*set(links), strict=True))
    rows = await connection.fetch(_SKUS, *columns) if columns else []
    return {(linked_by, product): skus for linked_by, product, skus in rows}


async def load(connection: Connection, table: Table, keys: Iterable[Key]) -> dict[Key, Values]:
    same = " AND ".join(f"{name} = wanted.{name}" for name in table.key)
    rows = await connection.fetch(
        f"""SELECT found.* FROM json_populate_recordset(NULL::{table.name}, $1) AS wanted,
            LATERAL (SELECT * FROM {table.name} WHERE {same} LIMIT 1) AS found""",
        to_json([dict(zip(table.key, key, strict=True)) for key in set(keys)]).decode(),
    )
    return {
        tuple(row[name] for name in table.key): {name: row[name] for name in _value_columns(table)}
        for row in rows
    }


async def save(connection: Connection, table: Table, facts: Mapping[Key, Values]) -> None:
    columns = _quoted([*table.key, *_value_columns(table)])
    rows = [dict(zip(table.key, key, strict=True)) | values for key, values in facts.items()]
    await connection.execute(
        f"""INSERT INTO {table.name} (tenant, as_of, {columns})
            SELECT current_tenant(), clock_timestamp(), {columns}
            FROM json_populate_recordset(NULL::{table.name}, $1) {_on_conflict(table)}""",
        to_json(rows).decode(),
    )


async def link_to_skus(connection: Connection, table: Table, skus: Mapping[Key, str]) -> bool:
    """Moves prices or stock that were imported before their product from its id or name to its SKU.

    Of two rows for one key, the later stays. Returns whether any row moved.
    """
    rest = _quoted(table.key[2:])
    columns = f"{rest}, as_of, {_quoted(_value_columns(table))}"
    moved = await connection.fetch(
        f"""WITH moved AS (
                DELETE FROM {table.name}
                USING unnest($1::text[], $2::text[], $3::text[]) AS link (kind, target, sku)
                WHERE linked_by = ANY($1) AND product = ANY($2)
                  AND (linked_by, product) = (kind, target)
                RETURNING sku, {columns})
            INSERT INTO {table.name} (tenant, linked_by, product, {columns})
            SELECT DISTINCT ON (sku, {rest}) current_tenant(), 'sku', sku, {columns}
            FROM moved ORDER BY sku, {rest}, as_of DESC
            {_on_conflict(table)} WHERE excluded.as_of >= {table.name}.as_of RETURNING true""",
        *zip(*((*link, sku) for link, sku in skus.items()), strict=True),
    )
    return bool(moved)


def _value_columns(table: Table) -> list[str]:
    return [*table.values, *table.derived, "version"]


def _on_conflict(table: Table) -> str:
    columns = [*_value_columns(table), "as_of"]
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in columns)
    return f"ON CONFLICT (tenant, {_quoted(table.key)}) DO UPDATE SET {changes}"


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)
