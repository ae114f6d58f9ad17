"""A real pg_dump and pg_restore, by an owner who is no superuser."""

import shutil

import pytest
from nats.errors import Error as NatsError

from dealwright.contracts.problems import Conflict
from dealwright.gateway.suppressions import suppress
from dealwright.infra import embedded
from dealwright.infra.restore import restore
from dealwright.runtime.broker import EVENTS
from dealwright.runtime.replay import replay
from tests.custody.backups import dump, run
from tests.quotes.samples import ask, decide, open_shop, reasons
from tests.research.crm import record, rows, store
from tests.stack import Team, address, eventually, started


async def restored(settings, backup):
    """Settings for a new database that holds the backup."""
    url = f"{settings.database_url}_restored"
    await run("createdb", "--maintenance-db", settings.database_url, url.rpartition("/")[2])
    await run("pg_restore", "--single-transaction", "--dbname", url, input=backup)
    return settings.model_copy(update={"database_url": url})


async def keyed_lead(team, email):
    options = {"json": {"email": email, "message": "A demo?"}, "headers": {"Idempotency-Key": "k"}}
    return await team.until((await team.ok("POST", "/v1/leads", "submitter", **options))["id"])


async def test_without_the_broker_no_open_run_leaves_until_a_person_has_looked(
    new_settings, mail_to
):
    settings = await new_settings()
    async with started(settings) as stack:
        team = await open_shop(await stack.team())
        reviewed, approved = await ask(team), await team.until(await team.lead())
        await team.mode("stopped")
        await team.review(approved["id"], "approve")
        backup = await dump(settings.database_url, "--format=custom")
        await team.mode("auto")
        await decide(team, reviewed)
        await team.until(approved["id"], "done")
        cursor = (await team.ok("GET", "/v1/views/board"))["cursor"]
        with pytest.raises(Conflict, match=r"Stop every service.*dealwright_notifier"):
            await restore(settings, 100)

    settings = await restored(settings, backup)
    settings.nats_url = (await new_settings()).nats_url
    report = await restore(settings, 100)
    assert (report.broker_had_events, report.tenants[0].runs_marked) == (False, 2)

    async with started(settings) as stack:
        team = Team(stack, team.tenant)
        assert (await team.ok("GET", "/v1/tenant"))["mode"] == "stopped"
        assert (await team.ok("GET", "/v1/views/board"))["cursor"][:2] != cursor[:2]
        await team.mode("auto")
        for before in (reviewed, approved):
            assert "possibly_sent" in reasons(await team.until(before["id"]))
            assert len(await mail_to(before["proposal"]["to"])) == 1
        assert (await decide(team, await ask(team)))["committed"]["number"] == "Q-000101"


async def test_what_the_broker_remembers_is_not_lost_with_the_database(new_settings, mail_to):
    settings, erased, opted_out, late = await new_settings(), address(), address(), address()
    async with started(settings) as stack:
        team = await stack.team()
        await team.policy("playbook: {follow_ups: {count: 1}}")
        await store(team, record("contact", email=erased))
        key = await team.ok("POST", "/v1/keys", json={"name": "lost", "role": "admin"})
        theirs, since = await team.lead(email=erased), await team.until(await team.lead())
        before = await decide(team, await team.until(await team.lead()))
        assert before["follow_up_at"]
        objected = await team.until(await team.lead(message="Cancel our order."))
        backup = await dump(settings.database_url, "--format=custom")

        await team.erase(erased)
        await decide(team, await decide(team, objected, "reopen"))
        await suppress(stack.context("gateway"), team.tenant, opted_out, "unsubscribed", "them")
        await team.ok("DELETE", f"/v1/keys/{key['key']['id']}")
        await decide(team, since)
        await decide(team, await keyed_lead(team, late))
        await eventually(lambda: whole(stack, team))

    settings = await restored(settings, backup)
    [report] = (await restore(settings, 100)).tenants
    assert (report.mails_since, report.requests_lost, report.erasures_recovered) == (3, 1, 1)

    async with started(settings) as stack:
        team = Team(stack, team.tenant)
        await team.mode("auto")
        assert (await team.run(since["id"]))["outcome"] == "handled"
        assert (await team.run(before["id"]))["follow_up_at"] is None
        assert (await team.until(theirs, "done"))["erased"]
        assert await rows(team, "SELECT id FROM entities") == []
        assert (await team.call("GET", "/v1/me", token=key["token"])).status_code == 401
        assert (await team.until(await team.lead(email=opted_out)))["outcome"] == "suppressed"
        assert "possibly_sent" in reasons(await keyed_lead(team, late))
        assert await rows(team, "SELECT key FROM claims WHERE key LIKE 'objections:%'") == []
    assert [len(await mail_to(to)) for to in (late, since["proposal"]["to"])] == [1, 1]


async def whole(stack, team):
    """Whether the broker's stream has each of the tenant's events."""
    [(head,)] = await rows(team, "SELECT position FROM heads")
    jetstream = stack.context("gateway").nats.jetstream()
    try:
        held = [int(each.event["position"]) async for each in replay(jetstream, EVENTS)]
    except NatsError:  # The broker is on its way back.
        return False
    return sorted(held) == list(range(1, head + 1))


async def test_a_rolled_back_or_wiped_broker_is_refilled_from_the_log(settings_for, tmp_path):
    broker, store = embedded.nats(tmp_path / "nats"), tmp_path / "nats/jetstream"
    with broker as url:
        async with started(await settings_for(nats_url=url, ack_wait=1)) as stack:
            team = await stack.team()

            async def go_on():
                await eventually(lambda: whole(stack, team))
                await team.until(await team.lead())
                await eventually(lambda: whole(stack, team))

            await go_on()
            broker.stop()
            shutil.copytree(store, tmp_path / "earlier")
            broker.start()
            await go_on()
            for earlier in (tmp_path / "earlier", None):
                broker.stop()
                shutil.rmtree(store)
                if earlier:
                    shutil.copytree(earlier, store)
                broker.start()
                await team.lead()  # So that what is missing is not simply the stream's end.
                await eventually(lambda: whole(stack, team))
