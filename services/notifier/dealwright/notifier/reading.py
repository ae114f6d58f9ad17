"""Reads from the views. Each is one statement, so its checkpoint is the one its rows belong to."""

from collections import Counter
from datetime import date, timedelta
from typing import Literal, get_args

import asyncpg
from pydantic import BaseModel, ConfigDict, Field

from dealwright.contracts.lines import Line
from dealwright.contracts.run import Outcome, Status
from dealwright.contracts.views import InboxKind, Stage, Waiting
from dealwright.notifier.cards import searchable
from dealwright.notifier.checkpoints import CHECKPOINT, Checkpoint
from dealwright.runtime.database import Database

CHANGES_AT_ONCE = 500
_LAST = 2**63 - 1

# Planned for the filters that were given, so that the others fall away and the indexes apply.
_PLAN_EACH_TIME = "SET LOCAL plan_cache_mode = force_custom_plan"
_PAGE = f"""
    SELECT * FROM ({CHECKPOINT}) checkpoint, (
        SELECT array_agg(number ORDER BY number $order), array_agg(card ORDER BY number $order)
        FROM (
            SELECT number, card FROM cards
            WHERE tenant = $1 AND number > $2 AND number < $3
              AND ($4::text[] IS NULL OR stage = ANY ($4))
              AND ($5::text[] IS NULL OR status = ANY ($5))
              AND ($6::text[] IS NULL OR outcome = ANY ($6))
              AND ($7::text[] IS NULL OR line = ANY ($7))
              AND ($8::text[] IS NULL OR inbox = ANY ($8))
              AND ($9::text IS NULL OR assignee = $9)
              AND ($10::text[] IS NULL OR words LIKE ALL ($10))
            ORDER BY number $order LIMIT $11
        ) found
    ) page(numbers, cards)
"""
_CHANGES = f"""
    SELECT * FROM ({CHECKPOINT}) checkpoint, (
        SELECT max(position), array_agg(card ORDER BY position) FROM (
            SELECT position, card FROM cards WHERE tenant = $1 AND position > $2 AND position <= $3
            ORDER BY position LIMIT $4
        ) found
    ) changes(last, cards)
"""
_FIGURES = f"""
    SELECT * FROM ({CHECKPOINT}) checkpoint, (
        SELECT array_agg(day), array_agg(key), array_agg(amount) FROM figures
        WHERE tenant = $1 AND day BETWEEN $2 AND $3 AND line = ANY ($4) AND amount <> 0
    ) sums(days, keys, amounts)
"""
_LITERAL = str.maketrans({character: f"\\{character}" for character in "\\%_"})


class BoardQuery(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    stage: list[Stage] = []
    status: list[Status] = []
    outcome: list[Outcome] = []
    line: list[Line] = []
    assignee: str | None = Field(None, max_length=320)
    q: str = Field("", max_length=200)
    """Every word must be in the run's id, name, address, company or summary."""
    order: Literal["newest", "oldest"] = "newest"
    after: int | None = Field(None, ge=0, le=_LAST)
    """The last page's `next`."""
    limit: int = Field(50, ge=1, le=500)


class InboxQuery(BoardQuery):
    kind: list[InboxKind] = list(get_args(Waiting))
    order: Literal["newest", "oldest"] = "oldest"


async def checkpoint(db: Database, tenant: str) -> Checkpoint:
    return Checkpoint.of(await _row(db, tenant, CHECKPOINT))


async def page(
    db: Database, tenant: str, query: BoardQuery
) -> tuple[Checkpoint, list[str], int | None]:
    """The cards, and the `after` for the next page if there is one."""
    newest, limit = query.order == "newest", query.limit
    above, below = (0, query.after or _LAST) if newest else (query.after or 0, _LAST)
    words = [f"%{word.translate(_LITERAL)}%" for word in searchable(query.q).split()]
    filters = [
        query.stage,
        query.status,
        query.outcome,
        query.line,
        query.kind if isinstance(query, InboxQuery) else None,
        searchable(query.assignee or ""),
        words,
    ]
    given = [each or None for each in filters]
    statement = _PAGE.replace("$order", "DESC" if newest else "ASC")
    async with db.transaction(tenant) as connection:
        await connection.execute(_PLAN_EACH_TIME)
        [row] = await connection.fetch(statement, tenant, above, below, *given, limit + 1)
    cards = row["cards"] or []
    after = row["numbers"][limit - 1] if len(cards) > limit else None
    return Checkpoint.of(row), cards[:limit], after


async def changes(
    db: Database, tenant: str, after: int, until: int = _LAST
) -> tuple[Checkpoint, list[str]]:
    """The first cards that changed after a position, and the place that they bring a client to."""
    row = await _row(db, tenant, _CHANGES, after, until, CHANGES_AT_ONCE)
    cursor, counts = Checkpoint.of(row)
    cards = row["cards"] or []
    reached = row["last"] if len(cards) == CHANGES_AT_ONCE else min(until, cursor.position)
    return Checkpoint(cursor._replace(position=reached), counts), cards


async def daily_figures(
    db: Database, tenant: str, until: date, days: int, lines: list[Line]
) -> tuple[Checkpoint, dict[date, Counter[str]]]:
    sums = {until - timedelta(ago): Counter[str]() for ago in reversed(range(days))}
    row = await _row(db, tenant, _FIGURES, min(sums), until, lines)
    if row["days"]:
        for day, key, amount in zip(row["days"], row["keys"], row["amounts"], strict=True):
            sums[day][key] += amount
    return Checkpoint.of(row), sums


async def _row(db: Database, tenant: str, statement: str, *values: object) -> asyncpg.Record:
    [row] = await db.fetch(tenant, statement, tenant, *values)
    return row
