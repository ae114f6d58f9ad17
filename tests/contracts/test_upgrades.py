import asyncpg

from dealwright.contracts.event import EVENTS
from dealwright.contracts.requests import LeadReceived
from dealwright.infra.migrate import migrate
from dealwright.runtime.admission import start_run
from dealwright.runtime.broker import WORK
from tests.contracts.first_format import STORED_LOG, TENANT
from tests.custody.backups import run
from tests.given import lead
from tests.quotes.samples import ask, decide
from tests.stack import Team, eventually, started


async def test_a_log_of_the_first_format_opens_and_its_review_is_decided(new_settings, mail_to):
    settings = await new_settings()
    url, settings.database_url = settings.database_url, f"{settings.database_url}_first"
    await run("createdb", "--maintenance-db", url, settings.database_url.rpartition("/")[2])
    await migrate(settings, "0001")
    owner = await asyncpg.connect(settings.database_url)
    await owner.execute(STORED_LOG.read_text("utf-8"))
    ids = await owner.fetch("SELECT stream FROM streams WHERE lane = 'live' ORDER BY created_at")
    await owner.close()

    await migrate(settings)

    async with started(settings) as stack:
        team = Team(stack, TENANT)
        answer, quote, waiting = [await team.run(id) for (id,) in ids]
        assert (answer["outcome"], answer["request"]["name"]) == ("sent", "Ada Byrne")
        assert quote["committed"]["number"] == "Q-000001"
        await team.mode("review")
        assert (await team.review(waiting["id"], "approve")).is_success
        assert (await team.until(waiting["id"], "done"))["outcome"] == "sent"
        [mail] = await mail_to("jon@berg.example")
        assert mail["Subject"] == waiting["proposal"]["subject"]
        assert (await decide(team, await ask(team)))["committed"]["number"] == "Q-000002"
        await eventually(lambda: board_has(team, done=4))


async def board_has(team, **stages):
    counts = (await team.ok("GET", "/v1/views/board"))["counts"]["stages"]
    return stages.items() <= counts.items()


async def test_a_replica_that_meets_a_newer_version_waits_and_loses_nothing(
    new_settings, monkeypatch
):
    class Newer(LeadReceived):
        TYPE = "lead.received.v2"

    settings = await new_settings()
    with monkeypatch.context() as upgraded:
        upgraded.setitem(EVENTS, Newer.TYPE, Newer)
        await migrate(settings)

    async with started(settings, ["gateway"]) as new, started(settings) as old:
        team, gateway = await old.team(), new.context("gateway")
        newer = (await start_run(gateway, team.tenant, Newer(**dict(lead())), actor="form")).run

        async def tried_again():
            return (await gateway.nats.jetstream().consumer_info(WORK, "research")).num_redelivered

        await eventually(tried_again)
        assert (await team.until(await team.lead()))["status"] == "needs_review"

        monkeypatch.setitem(EVENTS, Newer.TYPE, Newer)
        assert (await team.until(newer.id))["status"] == "needs_review"
        await eventually(lambda: board_has(team, review=2))
