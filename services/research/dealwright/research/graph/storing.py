"""Storing a batch of CRM records, in one transaction."""

from collections.abc import Collection
from dataclasses import replace

from dealwright.contracts.access import Principal
from dealwright.contracts.erasure import tombstone
from dealwright.contracts.problems import TooLarge
from dealwright.contracts.record_commands import (
    MAX_BATCH_RECORDS,
    RecordResult,
    RecordsStored,
    StoreGraphRecords,
)
from dealwright.research.graph import chunks, rows
from dealwright.research.graph.entities import Entity, Handles, handle
from dealwright.research.graph.linking import candidates, implied_account, target
from dealwright.research.graph.matching import Batch, filled, stated
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection

_ERASED = RecordResult(outcome="refused", cause="This person was erased, and is not stored again.")


async def store_records(
    command: StoreGraphRecords, who: Principal, context: Context
) -> RecordsStored:
    if len(command.records) > MAX_BATCH_RECORDS:
        raise TooLarge(f"A batch holds at most {MAX_BATCH_RECORDS} records. Split it.")
    async with context.db.transaction(who.tenant) as connection:
        await rows.begin(connection)
        ids = await rows.new_ids(connection, len(command.records))
        records = [stated(record, id) for record, id in zip(command.records, ids, strict=True)]
        erased = await _erased(connection, context, who.tenant, records)
        batch = Batch(await rows.possibly_same(connection, map(filled, records)))
        results = tuple(_take(batch, record, erased) for record in records)
        if not command.dry_run:
            await _write(connection, batch)
    (await context.resource(chunks.backlog)).put_nowait(who.tenant)
    return RecordsStored(results=results)


def _people(record: Entity) -> list[str]:
    if record.kind == "contact":
        return filled(record).addresses()
    link = record.data.get("contact") or {}
    by_id = link.get("id") and handle("contact", "id", link["id"])
    return [each for each in (link.get("email"), by_id) if each]


async def _erased(
    connection: Connection, context: Context, tenant: str, records: Collection[Entity]
) -> set[str]:
    addresses = {address for record in records for address in _people(record)}
    keys = {tombstone(context.signer.person(tenant, each)): each for each in addresses}
    return {keys[key] for key in await rows.claimed(connection, list(keys))}


def _take(batch: Batch, record: Entity, erased: set[str]) -> RecordResult:
    if erased.isdisjoint(_people(record)):
        return batch.take(record)
    if record.kind == "deal":  # It is the company's, while a ticket or a note is about the person.
        return batch.take(replace(record, data=record.data | {"contact": None}))
    return _ERASED


async def _write(connection: Connection, batch: Batch) -> None:
    changed = batch.changed.values()
    await rows.confirm(connection, batch.confirmed)
    await rows.save(connection, changed)
    await chunks.rewrite(connection, changed, batch.before)
    abandoned = await rows.drop_edges(connection, list(batch.changed))
    implied = await _imply_accounts(connection, changed)

    moved: set[str] = set()
    for entity in (*changed, *implied):
        old = batch.before.get(entity.id)
        if old is None:
            moved |= entity.handles()
        elif old.handles() != entity.handles() or old.natural_key() != entity.natural_key():
            moved |= entity.handles() | old.handles()
    abandoned |= await _relink(connection, moved)
    await _link(connection, changed)
    await rows.drop_unlinked_implied(connection, abandoned)


async def _imply_accounts(connection: Connection, sources: Collection[Entity]) -> list[Entity]:
    described = {
        edge.link: (source, source.data[edge.kind])
        for source in sources
        for edge in source.edges()
        if edge.kind in ("account", "parent") and edge.kind in source.data
    }
    answers = await rows.answering(connection, described)
    missing = [link for link in described if not candidates(link, answers)]
    implied = []
    for link, id in zip(missing, await rows.new_ids(connection, len(missing)), strict=True):
        if not candidates(link, answers) and (account := implied_account(id, *described[link])):
            implied.append(account)
            for name in account.handles():
                answers[name].append(account)
    await rows.save(connection, implied)
    return implied


async def _relink(connection: Connection, handles: Collection[str]) -> set[int | None]:
    """Points anew the older edges that ask for these handles. Gives what they have left."""
    edges = await rows.edges_asking_for(connection, handles)
    targets = await _targets(connection, {link for *_, link in edges})
    moves, left = [], set()
    for source, kind, old, link in edges:
        if targets[link] != old:
            moves.append((source, kind, targets[link]))
            left.add(old)
    await rows.repoint(connection, moves)
    return left


async def _targets(connection: Connection, links: Collection[Handles]) -> dict[Handles, int | None]:
    answers = await rows.answering(connection, links)
    return {link: target(link, answers) for link in links}


async def _link(connection: Connection, sources: Collection[Entity]) -> None:
    edges = [(source, edge) for source in sources for edge in source.edges()]
    targets = await _targets(connection, {edge.link for _, edge in edges})
    await rows.add_edges(
        connection,
        [
            (source.id, kind, source.kind, source.rank(), domain, *link, targets[link])
            for source, (kind, link, domain) in edges
        ],
    )
