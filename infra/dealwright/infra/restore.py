"""Makes a restored database safe to run: it has forgotten all that happened after its backup."""

import asyncio
from dataclasses import dataclass

import asyncpg

from dealwright.compliance.objections import settle
from dealwright.contracts.credentials import KeyRevoked
from dealwright.contracts.delivery import DeliveryStarted, MailSent
from dealwright.contracts.envelope import Envelope, event_subject
from dealwright.contracts.erasure import PersonErased
from dealwright.contracts.event import Event
from dealwright.contracts.lifecycle import RunRestored
from dealwright.contracts.problems import Conflict
from dealwright.contracts.requests import LeadReceived, QuoteRequested
from dealwright.contracts.suppression import AddressSuppressed
from dealwright.contracts.tenant import TenantRestored
from dealwright.contracts.threads import ReplyReceived
from dealwright.gateway.suppressions import suppress_person
from dealwright.infra.migrate import LOGINS, migrate
from dealwright.research.graph.forgetting import forget_again
from dealwright.runtime.broker import EVENTS, WORK, provision_streams
from dealwright.runtime.context import Context
from dealwright.runtime.database import Connection, role_name
from dealwright.runtime.guards import UNGUARDED
from dealwright.runtime.process import running
from dealwright.runtime.replay import replay
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings

_ACTOR = "restore"
_PAGE = 500
_REQUESTS = (LeadReceived, QuoteRequested, ReplyReceived)
_RECALLED = (*_REQUESTS, DeliveryStarted, MailSent, AddressSuppressed, PersonErased, KeyRevoked)

_SERVICES_CONNECTED = """
    SELECT DISTINCT usename FROM pg_stat_activity
    WHERE datname = current_database() AND usename = ANY($1::text[])
"""
# By the clock, so that restoring one backup twice does not begin the same epoch twice.
_RAISE_EPOCH = """
    UPDATE installation
    SET epoch = greatest(epoch + 1, extract(epoch FROM now() - '2025-01-01Z')) RETURNING epoch
"""
_SKIP_NUMBERS = """
    INSERT INTO catalogues (tenant, last_number) SELECT tenant, $1 FROM heads
    ON CONFLICT (tenant) DO UPDATE SET last_number = catalogues.last_number + $1
"""
# Open runs, and those that ended in a way that a person can reopen.
_MAY_HAVE_GONE_ON = """
    SELECT stream FROM streams WHERE tenant = $1 AND thread IS NOT NULL AND (
        status <> 'done' OR wake_at IS NOT NULL OR due <> '{}' OR held_by IS NOT NULL OR stream IN (
            SELECT stream FROM events
            WHERE tenant = $1 AND type LIKE ANY ('{review.expired.%,lead.disqualified.%}')
        )
    )
"""
_VERSIONS = "SELECT stream, version FROM streams WHERE tenant = $1 AND stream = ANY ($2)"

Recalled = dict[type[Event], list[Envelope]]


@dataclass
class Restored:
    """One tenant. All but the first count rest on what the broker still held."""

    tenant: str
    runs_marked: int
    mails_since: int
    requests_lost: int
    opt_outs_recovered: int
    erasures_recovered: int
    keys_revoked: int


@dataclass
class Restoration:
    epoch: int
    broker_had_events: bool
    tenants: list[Restored]


async def restore(settings: Settings, skip_quotes: int) -> Restoration:
    """With every service stopped. Safe to run again."""
    await migrate(settings)
    owner = await asyncpg.connect(settings.database_url)
    try:
        if connected := await owner.fetch(_SERVICES_CONNECTED, list(map(role_name, LOGINS))):
            names = ", ".join(sorted(name for (name,) in connected))
            raise Conflict(f"Stop every service first. These are connected: {names}.")
        roles = [Service(name) for name in ("compliance", "gateway", "research")]
        private = settings.model_copy(update={"host": "127.0.0.1", "port": 0})
        async with running(roles, private) as process:
            return await _restore(owner, process.contexts, skip_quotes)
    finally:
        await owner.close()


async def _restore(
    owner: Connection, contexts: dict[str, Context], skip_quotes: int
) -> Restoration:
    context = contexts["compliance"]
    jetstream = context.nats.jetstream()
    await provision_streams(jetstream, context.settings)
    had_events = (await jetstream.stream_info(EVENTS)).state.messages > 0
    epoch = await owner.fetchval(_RAISE_EPOCH)
    await owner.execute(_SKIP_NUMBERS, skip_quotes)
    tenants = [
        await _restore_tenant(owner, contexts, name, await _recall(context, name))
        for (name,) in await owner.fetch("SELECT tenant FROM heads ORDER BY tenant")
    ]
    # Its messages are of a history that is gone. Runs that wait for one are woken from the log.
    await jetstream.purge_stream(WORK)
    return Restoration(epoch, had_events, tenants)


async def _recall(context: Context, tenant: str) -> Recalled:
    recalled: Recalled = {}
    for kind in _RECALLED:
        messages = replay(context.nats.jetstream(), EVENTS, event_subject(kind.TYPE, tenant))
        recalled[kind] = [held.event async for held in messages]
    return recalled


async def _restore_tenant(
    owner: Connection, contexts: dict[str, Context], tenant: str, recalled: Recalled
) -> Restored:
    compliance, gateway = contexts["compliance"], contexts["gateway"]
    streams = {event["subject"] for events in recalled.values() for event in events}
    known = {row[0]: row[1] for row in await owner.fetch(_VERSIONS, tenant, streams)}

    def since(*kinds: type[Event]) -> dict[str, Envelope]:
        events = (event for kind in kinds for event in recalled[kind])
        return {e["subject"]: e for e in events if e["version"] > known.get(e["subject"], 0)}

    stop = TenantRestored(answered=tuple(since(DeliveryStarted).keys() - known.keys()))
    current = await compliance.tenants.update(tenant, lambda _: [stop], actor=_ACTOR)

    revoked = {event["data"]["id"] for event in recalled[KeyRevoked]} - current.revoked_keys
    revocations = [KeyRevoked(id=id) for id in revoked]
    await gateway.tenants.update(tenant, lambda _: revocations, actor=_ACTOR)
    opt_outs, erased = since(AddressSuppressed), since(PersonErased)
    for stream, event in opt_outs.items():
        await suppress_person(gateway, tenant, _person(stream), event["data"]["cause"], _ACTOR)
    if erased:
        await forget_again(contexts["research"], tenant, set(map(_person, erased)), _ACTOR)

    sent = {event["subject"] for event in recalled[MailSent]}
    ids = [id for (id,) in await owner.fetch(_MAY_HAVE_GONE_ON, tenant)]
    for start in range(0, len(ids), _PAGE):
        page = ids[start : start + _PAGE]
        await asyncio.gather(*(_mark(compliance, tenant, id, id in sent) for id in page))
    return Restored(
        tenant,
        runs_marked=len(ids),
        mails_since=len(since(MailSent)),
        requests_lost=len(since(*_REQUESTS)),
        opt_outs_recovered=len(opt_outs),
        erasures_recovered=len(erased),
        keys_revoked=len(revoked),
    )


async def _mark(context: Context, tenant: str, id: str, mail_left: bool) -> None:
    run = await context.runs.load(tenant, id)
    # An objection whose mail left had been reopened.
    guards = await settle(run, context, _ACTOR, upheld=False) if mail_left else UNGUARDED
    await context.runs.append(run, [RunRestored(mail_left=mail_left)], actor=_ACTOR, guards=guards)


def _person(stream: str) -> str:
    return stream.partition(":")[2]
