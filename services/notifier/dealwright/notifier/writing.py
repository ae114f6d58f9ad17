"""Writes to the views. The caller's transaction holds the tenant's checkpoint."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

import orjson

from dealwright.notifier.cards import card, searchable
from dealwright.notifier.figures import figures
from dealwright.notifier.stories import Story
from dealwright.runtime.database import Connection

_LOCK = "SELECT position, counts FROM checkpoints WHERE tenant = $1 FOR UPDATE"
_FIRST = "INSERT INTO checkpoints (tenant) VALUES ($1) ON CONFLICT DO NOTHING"
_STORED = """
    SELECT number, position, day, line, stage, status, outcome,
           inbox, assignee, words, card, figures
    FROM unnest($2::bigint[]) wanted(at),
    LATERAL (SELECT * FROM cards WHERE tenant = $1 AND number = wanted.at LIMIT 1) stored
"""
_SAVE = """
    WITH moved AS (
        UPDATE checkpoints SET position = $2, counts = $3 WHERE tenant = $1
    ), summed AS (
        INSERT INTO figures AS f
        SELECT $1, * FROM unnest($4::date[], $5::text[], $6::text[], $7::bigint[])
        ON CONFLICT (tenant, day, line, key) DO UPDATE SET amount = f.amount + excluded.amount
    )
    INSERT INTO cards SELECT $1, * FROM unnest(
        $8::bigint[], $9::bigint[], $10::date[], $11::text[], $12::text[], $13::text[],
        $14::text[], $15::text[], $16::text[], $17::text[], $18::text[], $19::text[]
    )
    ON CONFLICT (tenant, number) DO UPDATE SET
        position = excluded.position, day = excluded.day, line = excluded.line,
        stage = excluded.stage, status = excluded.status, outcome = excluded.outcome,
        inbox = excluded.inbox, assignee = excluded.assignee, words = excluded.words,
        card = excluded.card, figures = excluded.figures
"""


class CardRow(NamedTuple):
    """A row of `cards`."""

    number: int
    position: int
    day: date
    line: str
    stage: str
    status: str
    outcome: str | None
    inbox: str | None
    assignee: str
    words: str
    card: str
    figures: str


def row(story: Story) -> CardRow:
    shown, typed = card(story), story.run.request.company
    return CardRow(
        number=story.number,
        position=story.position,
        day=shown.created_at.date(),
        line=shown.line,
        stage=shown.stage,
        status=shown.status,
        outcome=shown.outcome,
        inbox=shown.inbox,
        assignee=searchable(shown.assignee),
        words=searchable(shown.id, shown.name, shown.email, shown.company, typed, shown.summary),
        card=shown.model_dump_json(),
        figures=orjson.dumps(figures(story)).decode(),
    )


class Locked(NamedTuple):
    """A tenant's views, which nobody else can change until the transaction ends."""

    connection: Connection
    tenant: str
    position: int
    counts: Counter[str]

    async def stored(self, rows: Iterable[CardRow]) -> list[CardRow]:
        found = await self.connection.fetch(_STORED, self.tenant, [each.number for each in rows])
        return list(map(CardRow._make, found))

    async def replace(self, old: Sequence[CardRow], new: Sequence[CardRow], position: int) -> None:
        """One statement writes the cards, the difference to the sums, and the checkpoint."""
        counts = self.counts.copy()
        sums: Counter[tuple[date, str, str]] = Counter()
        for sign, rows in ((-1, old), (1, new)):
            for each in rows:
                counts[f"stage:{each.stage}"] += sign
                counts[f"status:{each.status}"] += sign
                if each.inbox:
                    counts[f"inbox:{each.inbox}"] += sign
                for key, amount in orjson.loads(each.figures).items():
                    sums[each.day, each.line, key] += sign * amount
        changes = [(*key, amount) for key, amount in sums.items() if amount]
        await self.connection.execute(
            _SAVE,
            *(self.tenant, position, orjson.dumps(+counts).decode()),
            *_columns(changes, 4),
            *_columns(new, len(CardRow._fields)),
        )


async def lock(connection: Connection, tenant: str) -> Locked:
    while not (found := await connection.fetchrow(_LOCK, tenant)):
        await connection.execute(_FIRST, tenant)
    return Locked(connection, tenant, found["position"], Counter(orjson.loads(found["counts"])))


def _columns(rows: Sequence[tuple[object, ...]], width: int) -> list[tuple[object, ...]]:
    return list(zip(*rows, strict=True)) or [()] * width
