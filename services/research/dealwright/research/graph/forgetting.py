"""Takes a person out of the graph, and leaves their tombstones in the same transaction."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from dealwright.contracts.access import Principal
from dealwright.contracts.erasure import ForgetPerson, Forgotten, PersonErased, tombstone
from dealwright.research.graph import chunks, rows
from dealwright.research.graph.entities import Entity, handle
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection
from dealwright.runtime.guards import Guards, KeyClaim
from dealwright.runtime.log import Append

_ENTITIES = f"SELECT {rows.ENTITY} FROM entities n"
_CONTACTS = f"{_ENTITIES} WHERE id IN (SELECT entity FROM handles WHERE handle = $1)"
_OF_OTHERS = "SELECT handle FROM handles WHERE handle = ANY ($1) AND entity <> ALL ($2)"
_LINKED = f"""{_ENTITIES} WHERE id IN (
    SELECT source FROM edges WHERE target = ANY ($1) UNION
    SELECT source FROM edges WHERE by_address = ANY ($2) AND target IS NULL
)"""
_AT_THEIR_ACCOUNTS = f"""
    WITH theirs AS (SELECT target FROM edges WHERE source = ANY ($1) AND kind = 'account')
    {_ENTITIES} WHERE kind <> 'contact' AND id IN (
        TABLE theirs UNION SELECT source FROM edges WHERE target IN (TABLE theirs)
    )
"""
_WITH_AN_ADDRESS = f"""{_ENTITIES} WHERE kind <> 'user' AND EXISTS (
    SELECT FROM unnest($1::text[]) a WHERE strpos(lower(data::text || properties::text), a) > 0
)"""
_ADDRESSES = """
    SELECT DISTINCT split_part(handle, 'contact:address:', 2)
    FROM (SELECT handle FROM handles UNION ALL SELECT by_address FROM edges) known
    WHERE starts_with(handle, 'contact:address:')
"""


async def forget_person(command: ForgetPerson, who: Principal, context: Context) -> Forgotten:
    async with context.db.transaction(who.tenant) as connection:
        await rows.begin(connection)
        return await _forget(context, connection, who.tenant, command.email, who.user)


async def forget_again(context: Context, tenant: str, people: Collection[str], actor: str) -> None:
    """For erasures that a restored backup missed, of which only the people's keys are known."""
    async with context.db.transaction(tenant) as connection:
        await rows.begin(connection)
        await _leave_tombstones(context, connection, tenant, people, actor)
        for (address,) in await connection.fetch(_ADDRESSES):
            if context.signer.person(tenant, address) in people:
                await _forget(context, connection, tenant, address, actor)


async def _forget(
    context: Context, connection: Connection, tenant: str, address: str, actor: str
) -> Forgotten:
    contacts = await _entities(connection, _CONTACTS, _by_address(address))
    ids = [contact.id for contact in contacts]
    others = {_by_address(each): each for contact in contacts for each in contact.addresses()}
    shared = {name for (name,) in await connection.fetch(_OF_OTHERS, list(others), ids)}
    addresses = {address, *(each for name, each in others.items() if name not in shared)}

    linked = await _entities(connection, _LINKED, ids, list(map(_by_address, addresses)))
    names = {contact.data.get("name") for contact in contacts}
    names |= {each.data["contact"].get("name") for each in linked}
    theirs = [*ids, *(each.id for each in linked)]
    nearby = await _entities(connection, _AT_THEIR_ACCOUNTS, theirs)

    # A deal is the company's, while a ticket or a note is about the person.
    deals = [each for each in linked if each.kind == "deal"]
    deleted = set(theirs) - {deal.id for deal in deals}
    await connection.execute("DELETE FROM entities WHERE id = ANY ($1)", deleted)
    await connection.execute(
        "DELETE FROM edges WHERE source = ANY ($1) AND kind = 'contact'", theirs
    )

    # Elsewhere than at their own company, a name is as likely a namesake's.
    full_names = [name for name in names if name and " " in name]
    near = [each for each in (*nearby, *deals) if each.id not in deleted]
    redacted = await _redact(connection, near, [*addresses, *full_names], unlink=set(theirs))
    far = await _entities(connection, _WITH_AN_ADDRESS, addresses)
    redacted |= await _redact(connection, far, addresses, unlink=set())

    crm_ids = [handle("contact", "id", each.crm_id) for each in contacts if each.crm_id]
    people = {context.signer.person(tenant, each) for each in (*addresses, *crm_ids)}
    await _leave_tombstones(context, connection, tenant, people, actor)
    return Forgotten(records_deleted=len(deleted), records_redacted=len(redacted))


async def _redact(
    connection: Connection, entities: list[Entity], words: Iterable[str], unlink: set[int]
) -> set[int]:
    either = "|".join(r"\s+".join(map(re.escape, each.split())) for each in words)
    pattern = re.compile(rf"(?<!\w)(?<!\w[.+-])(?:{either})(?!\w|[.-]\w)", re.IGNORECASE)
    before, changed = {each.id: each for each in entities}, {}
    for id, old in before.items():
        kept = {name: v for name, v in old.data.items() if name != "contact" or id not in unlink}
        data, properties = _without(pattern, kept), _without(pattern, old.properties)
        if (data, properties) != (old.data, old.properties):
            changed[id] = replace(old, data=data, properties=properties, version=old.version + 1)
    await rows.save(connection, changed.values())
    await chunks.rewrite(connection, changed.values(), before)
    # A private customer's account has their name, and links ask for it by that.
    renamed = [id for id, new in changed.items() if new.handles() != before[id].handles()]
    await connection.execute("UPDATE edges SET by_name = NULL WHERE target = ANY ($1)", renamed)
    return set(changed)


def _without(pattern: re.Pattern[str], value: Any) -> Any:
    match value:
        case str():
            return pattern.sub("[erased]", value)
        case list():
            return [_without(pattern, each) for each in value]
        case dict():
            return {name: _without(pattern, each) for name, each in value.items()}
    return value


async def _leave_tombstones(
    context: Context, connection: Connection, tenant: str, people: Iterable[str], actor: str
) -> None:
    """One more each time, since the person may have written again in between."""
    for stream in map(tombstone, people):
        version = await connection.fetchval("SELECT version FROM streams WHERE stream = $1", stream)
        guards = Guards(claims=(KeyClaim(stream),))
        append = Append(tenant, stream, version or 0, [PersonErased()], actor, guards)
        await context.log.append(append, connection)


async def _entities(connection: Connection, query: str, *arguments: Any) -> list[Entity]:
    return [rows.entity_in(row) for row in await connection.fetch(query, *arguments)]


def _by_address(address: str) -> str:
    return handle("contact", "address", address)
