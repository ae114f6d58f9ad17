"""What the database guarantees, whatever the code above it does."""

import asyncio
import json
from dataclasses import replace

import asyncpg
import pytest

from dealwright.contracts.lifecycle import RunCancelled
from dealwright.contracts.research import LeadRepeated
from dealwright.contracts.reviews import Clearance, ProposalCleared
from dealwright.contracts.suppression import AddressSuppressed
from dealwright.infra.migrate import LOGINS
from dealwright.runtime.broker import EVENTS
from dealwright.runtime.database import service_url
from dealwright.runtime.guards import Guards, KeyClaim, Refused, Tally
from dealwright.runtime.log import Append
from tests.given import NOW
from tests.stack import eventually

NOTE = [AddressSuppressed(cause="listed")]


async def outcomes(appends):
    results = await asyncio.gather(*appends, return_exceptions=True)
    assert all(result is None or isinstance(result, Refused) for result in results), results
    return [result and result.refusal for result in results]


def logs(stack):
    """Two services' logs, so that appends race on separate connections."""
    return [stack.context("gateway").log, stack.context("delivery").log]


async def test_racing_writers_lose_nothing_and_positions_have_no_gaps(stack):
    teams = [await stack.team() for _ in range(3)]

    async def write(log, tenant, stream):
        while True:
            version = len(await log.load(tenant, stream))
            try:
                return await log.append(Append(tenant, stream, version, NOTE, "writer"))
            except Refused:
                continue

    await asyncio.gather(
        *(
            write(log, team.tenant, f"s:{number % 4}")
            for number in range(20)
            for team in teams
            for log in logs(stack)
        )
    )

    for team in teams:
        events = await logs(stack)[0].read(team.tenant, after=0)
        assert [event.position for event in events] == list(range(1, 42))
        for stream in ("s:0", "s:1", "s:2", "s:3"):
            assert [e.version for e in events if e.stream == stream] == list(range(1, 11))


async def test_one_of_many_racing_streams_gets_a_claim(stack, team):
    guards = Guards(claims=(KeyClaim("the key"),))
    results = await outcomes(
        log.append(Append(team.tenant, f"s:{number}:{side}", 0, NOTE, "writer", guards))
        for number in range(10)
        for side, log in enumerate(logs(stack))
    )
    assert (results.count(None), results.count("claimed")) == (1, 19)


@pytest.mark.parametrize(
    ("claimed", "refusal"),
    [("k", "present"), ("k/run", "present"), ("k.example", None), ("k0", None), ("kz", None)],
)
async def test_a_key_is_absent_only_if_nothing_under_it_is_claimed(stack, team, claimed, refusal):
    log, first = logs(stack)[0], Append(team.tenant, "s:1", 0, NOTE, "writer")
    await log.append(replace(first, guards=Guards(claims=(KeyClaim(claimed),))))
    guarded = replace(first, stream="s:2", guards=Guards(absent=("k",)))
    assert await outcomes([log.append(guarded)]) == [refusal]


@pytest.mark.parametrize("shared", [False, True])
async def test_racing_appends_never_pass_a_limit(stack, team, shared):
    other = await stack.team()
    guards = Guards(tallies=(Tally(team.tenant, amount=2, ceiling=7, shared=shared),))
    results = await outcomes(
        log.append(Append(each.tenant, f"s:{number}", 0, NOTE, "writer", guards))
        for number in range(10)
        for log, each in zip(logs(stack), (team, other), strict=True)
    )
    assert results.count(None) == (3 if shared else 6)


async def test_one_faulty_append_does_not_fail_the_others_in_its_batch(stack, team):
    log, good = logs(stack)[0], Append(team.tenant, "", 0, NOTE, "writer")
    appends = [replace(good, stream="s:1"), replace(good, stream="\0"), replace(good, stream="s:2")]

    first, faulty, last = await asyncio.gather(*map(log.append, appends), return_exceptions=True)

    assert (first, last) == (None, None)
    assert isinstance(faulty, asyncpg.DataError)


async def test_an_agent_ends_its_turn_once_in_a_round(stack, team):
    log, first = logs(stack)[0], Append(team.tenant, "s:1", 0, NOTE, "writer", step="writer:1")
    await log.append(first)
    with pytest.raises(asyncpg.UniqueViolationError):
        await log.append(replace(first, version=1))


async def test_the_strategists_role_cannot_append_a_clearance(stack, team):
    await team.mode("stopped")
    runs = stack.context("strategist").runs
    run = await runs.load(team.tenant, await team.lead())
    clearance = Clearance(hash="any", policy_version=0, mode="auto", expires_at=NOW)

    with pytest.raises(asyncpg.InsufficientPrivilegeError, match="may not append proposal"):
        await runs.append(run, [ProposalCleared(clearance=clearance)], actor="gate")


@pytest.mark.parametrize("service", LOGINS)
async def test_no_service_can_write_to_the_log_directly(stack, service):
    connection = await asyncpg.connect(service_url(stack.settings, service))
    for statement in (
        "UPDATE events SET actor = 'nobody'",
        "DELETE FROM events",
        "TRUNCATE events",
        "INSERT INTO events SELECT * FROM events",
        "INSERT INTO writers VALUES (current_user, 'proposal.cleared.v1')",
        "DELETE FROM claims",
    ):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await connection.execute(statement)
    await connection.close()


async def test_every_table_with_a_tenant_has_forced_row_level_security(stack):
    connection = await asyncpg.connect(stack.settings.database_url)
    tables = await connection.fetch(
        """SELECT relname, relrowsecurity AND relforcerowsecurity FROM pg_class c
        JOIN pg_attribute a ON a.attrelid = c.oid AND attname = 'tenant' WHERE relkind = 'r'"""
    )
    await connection.close()
    assert len(tables) > 5
    assert [name for name, forced in tables if not forced] == []


@pytest.mark.parametrize("service", [login for login in LOGINS if login != "dispatcher"])
async def test_a_services_role_sees_only_the_tenant_that_it_has_set(stack, team, service):
    await stack.team()
    connection = await asyncpg.connect(service_url(stack.settings, service))
    seen = "SELECT array_agg(DISTINCT tenant) FROM events"

    assert await connection.fetchval(seen) is None
    async with connection.transaction():
        await connection.execute("SELECT set_config('dealwright.tenant', $1, true)", team.tenant)
        assert await connection.fetchval(seen) == [team.tenant]
    assert await connection.fetchval(seen) is None
    await connection.close()


async def test_the_dispatcher_and_the_broker_see_nothing_personal(stack, team):
    await team.mode("stopped")
    id = await team.lead(name="Zebulon Quist", message="A secret plan", country="Ruritania")
    dispatcher = stack.context("dispatcher")
    jetstream = dispatcher.nats.jetstream()

    async def published():
        subject = f"dealwright.events.lead.received.{team.tenant}"
        if (await jetstream.stream_info(EVENTS, subject)).state.subjects:
            return await jetstream.get_last_msg(EVENTS, subject)
        return None

    event = json.loads((await eventually(published)).data)
    assert (event["type"], event["subject"]) == ("dealwright.lead.received.v1", id)
    assert event["data"]["request"] == {"requested_discount_bps": 0}
    assert (await dispatcher.runs.load(team.tenant, id)).request.name == ""
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        await dispatcher.db.pool.fetch("SELECT personal FROM events")


async def test_an_update_is_decided_again_when_another_writer_comes_first(stack, team):
    await team.mode("stopped")
    id, runs = await team.lead(message="0"), stack.context("research").runs

    def add_next(run, tenant):
        return [LeadRepeated(run=f"r{run.version}", message=str(len(run.repeats) + 1))]

    await asyncio.gather(*(runs.update(team.tenant, id, add_next, actor="r") for _ in range(8)))

    assert (await team.run(id))["request"]["message"].split() == list("012345678")


async def test_an_append_under_outdated_settings_is_refused(stack, team):
    await team.mode("stopped")
    context = stack.context("gateway")
    run = await context.runs.load(team.tenant, await team.lead())

    with pytest.raises(Refused, match="settings"):
        await context.runs.append(run, [RunCancelled()], actor="a", guards=Guards(settings=1))
