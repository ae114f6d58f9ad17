"""The SQL that reads a tenant's customers, and whom to write to at one."""

from collections.abc import Collection
from datetime import date

import orjson

from dealwright.research.graph.neighbourhood import Found
from dealwright.research.triggers import Customer, RunningContract
from dealwright.runtime.database import Connection, Database

# No joins: the planner takes a newly imported tenant for an empty one, and would nest two scans.
_CONTRACTS = """
    SELECT (SELECT target FROM edges e WHERE e.source = n.id AND e.kind = 'account'),
           ARRAY(SELECT jsonb_array_elements_text(data -> 'products')),
           (data ->> 'renews_on')::date,
           (SELECT target FROM edges e WHERE e.source = n.id AND e.kind = 'contact')
    FROM entities n WHERE kind = 'deal' AND data ->> 'state' = 'won'
    AND coalesce((data ->> 'renews_on')::date, $1) >= $1
"""
_TICKETS = """
    SELECT (SELECT target FROM edges e WHERE e.source = n.id AND e.kind = 'account'),
           (data ->> 'opened_on')::date
    FROM entities n WHERE kind = 'ticket' AND (data ->> 'opened_on')::date > $1
"""
_ACCOUNT_AND_CONTACTS = """
    SELECT entity FROM found WHERE id = ANY (
        $1::bigint || $2::bigint[]
        || ARRAY(SELECT id FROM pointing_at(ARRAY[$1::bigint], 'contact', 25))
    ) ORDER BY id
"""


async def settings_versions(connection: Connection) -> list[tuple[str, int]]:
    """Each tenant with its version."""
    rows = await connection.fetch("SELECT * FROM settings_versions()")
    return [(tenant, version) for tenant, version in rows]


async def customers(db: Database, tenant: str, today: date, since: date) -> Collection[Customer]:
    """The accounts that have a contract, with their tickets after `since`."""
    async with db.transaction(tenant) as connection:
        contracts = await connection.fetch(_CONTRACTS, today)
        tickets = await connection.fetch(_TICKETS, since)
    found: dict[int, Customer] = {}
    for account, products, ends_on, contact in contracts:
        if account:
            contract = RunningContract(frozenset(products), ends_on, contact)
            found.setdefault(account, Customer(account)).contracts.append(contract)
    for account, opened in tickets:
        if account in found:
            found[account].tickets.append(opened)
    return found.values()


async def with_contacts(
    db: Database, tenant: str, account: int, preferred: Collection[int]
) -> list[tuple[Found, Found]]:
    """The account with each of its own contacts that has an address, the preferred first."""
    rows = await db.fetch(tenant, _ACCOUNT_AND_CONTACTS, account, preferred)
    found = {each.id: each for each in (Found(**orjson.loads(row[0])) for row in rows)}
    own = [c for c in found.values() if c.links.get("account") == account and c.text("email")]
    return [(found[account], c) for c in sorted(own, key=lambda c: c.id not in preferred)]
