"""Remembers the records of a dry run, which the services roll back after each batch.

A record that repeats one from an earlier batch would be reported as created twice. So it is sent
with the earlier one in front of it, and the service that owns them decides what the second changes.
"""

import json
import sqlite3
from collections.abc import Iterator

from pydantic import TypeAdapter

from dealwright.contracts.record_commands import AnyRecord
from dealwright.contracts.records import Record

# The sets of fields that can make two records one, the surest first.
_SAME_BY = {
    "account": ("id", "domains name", "domains", "name"),
    "user": ("id", "email", "name"),
    "contact": ("id", "email", "name account"),
    "deal": ("id", "name account"),
    "ticket": ("id", "number", "subject account opened_on"),
    "note": ("id", "text account contact deal_id"),
    "product": ("sku",),
    "price": ("product account currency min_quantity",),
    "stock": ("product location",),
    "tax_rate": ("kind tax_code country",),
    "credit_limit": ("account",),
    "shipping_rule": ("kind country",),
    "opt_out": ("email",),
}
_RECORD = TypeAdapter[Record](AnyRecord)
_TABLES = """
    CREATE TABLE records (json text);
    CREATE TABLE latest (key text PRIMARY KEY, record integer) WITHOUT ROWID;
"""
_LATEST = "SELECT json FROM latest JOIN records ON records.rowid = record WHERE key = ?"


class DryRunRecords:
    """The database is a temporary file, so that memory does not grow with the import."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(_TABLES)

    def close(self) -> None:
        self._db.close()

    def with_earlier(self, record: Record) -> list[Record]:
        """The record, after the latest one that it may repeat."""
        text = record.model_dump_json()
        keys = list(_keys(json.loads(text)))
        found = (row for key in keys for row in self._db.execute(_LATEST, [key]).fetchall())
        earlier = next(found, None)
        id = self._db.execute("INSERT INTO records VALUES (?)", [text]).lastrowid
        self._db.executemany("REPLACE INTO latest VALUES (?, ?)", [(key, id) for key in keys])
        return [_RECORD.validate_json(earlier[0]), record] if earlier else [record]


def _keys(stated: dict[str, object]) -> Iterator[str]:
    kind = str(stated["kind"])
    for fields in _SAME_BY[kind]:
        values = [stated.get(name) for name in fields.split()]
        if values[0]:
            key = f"{kind} {fields} {values}"
            yield key if fields in ("id", "sku") else key.casefold()
