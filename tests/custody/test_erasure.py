import asyncio
import json

import asyncpg
import pytest

from dealwright.compliance import sweeping
from dealwright.contracts.delivery import MailRefused
from dealwright.contracts.erasure import ForgetPerson, SweepLog
from dealwright.contracts.examples import EXAMPLES_STREAM, ExamplePicked, Pair, examples_in
from dealwright.contracts.research import Fact, ResearchCompleted
from dealwright.gateway.suppressions import suppress
from dealwright.infra import embedded
from dealwright.runtime.admission import start_run
from dealwright.runtime.commands import send
from dealwright.runtime.log import Append
from tests.custody.backups import dump
from tests.given import lead
from tests.quotes.samples import ask, decide, open_shop
from tests.research.crm import account, record, rows, store
from tests.stack import address, eventually, started

ZOE = {"email": "zoe.quillfeather@marsh.example", "name": "Zoë Quillfeather"}
PRIVATELY = "zq1984@mail.example"
CRM = (
    account("A", "Marsh Freight", "marsh.example", description="Ask for Zoë Quillfeather."),
    record("contact", "A", id="C1", title="Buyer", other_emails=[PRIVATELY], **ZOE),
    record("contact", "A", id="C2", name="Tom Reed", email="tom@marsh.example"),
    record("ticket", "A", number="7", subject="Quillfeather's login", contact={"id": "C1"}),
    record("note", "A", text="Lunch with Zoë Quillfeather and Tom Reed."),
    record("deal", "A", name="Pilot for Zoë Quillfeather", state="open", contact=ZOE),
)


async def test_after_erasure_no_dump_and_no_broker_holds_the_address_or_the_name(
    settings_for, tmp_path
):
    with embedded.nats(tmp_path) as nats_url:
        settings = await settings_for(nats_url=nats_url)
        async with started(settings) as stack:
            team = await open_shop(await stack.team())
            await store(team, *CRM)
            sent = await team.until(await team.lead(**ZOE))
            await decide(team, sent, note="Zoë Quillfeather rang.")
            waiting = await ask(team, "10 x BOOT-42 please. Zoë Quillfeather", email=PRIVATELY)
            toms = await team.until(await team.lead(email="tom@marsh.example", name="Tom Reed"))
            example = ExamplePicked(run="r", pair=Pair(after="Hi Zoë"), about=(ZOE["email"],))
            log = stack.context("strategist").log
            await log.append(Append(team.tenant, EXAMPLES_STREAM, 0, [example], "admin"))
            assert "Quillfeather" in json.dumps(toms)

            erasure = await team.erase(ZOE["email"].upper())

            held = (await dump(settings.database_url)).decode().lower()
            assert "tom reed" in held
            assert not [s for s in ("quillfeather", "zoë", "zq1984") if s in held]
            assert (erasure["runs_erased"], erasure["runs_redacted"]) == (2, 1)
            assert not examples_in(await log.load(team.tenant, EXAMPLES_STREAM)).by_run
            outcomes = []
            for id in (sent["id"], waiting["id"]):
                await team.ok("GET", f"/v1/views/runs/{id}")
                assert (await team.events(id))[-1]["name"] == "run.erased"
                outcomes.append((await team.run(id))["outcome"])
            assert outcomes == ["sent", "cancelled"]
            after = await decide(team, await team.until(toms["id"]))
            assert (after["outcome"], after["account"]["name"]) == ("sent", "Marsh Freight")
            assert await store(team, CRM[1], CRM[3]) == ["refused", "refused"]
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*.blk")).lower()
    assert b"run.erased" in stored
    assert b"quillfeather" not in stored
    assert b"zq1984" not in stored


async def test_erasure_keeps_an_opt_out_and_stays_within_its_tenant(team, stack):
    email, other = address(), await stack.team()
    elsewhere = await other.lead(email=email)
    await suppress(stack.context("gateway"), team.tenant, email, "unsubscribed", "recipient")
    await team.erase(email)
    assert (await team.until(await team.lead(email=email)))["outcome"] == "suppressed"
    assert (await other.run(elsewhere))["request"]["email"] == email


async def test_what_an_erased_person_sends_later_is_kept_until_they_ask_again(team):
    email = address()
    await team.erase(email)
    later = await team.until(await team.lead(email=email))
    assert (await team.erase(address()))["runs_erased"] == 0
    assert (await team.run(later["id"]))["request"]["email"] == email
    assert (await team.erase(email))["runs_erased"] == 1


async def test_an_erasure_that_broke_off_is_finished_by_itself(team, stack):
    run = await team.until(await team.lead())
    await send(stack.context("gateway"), ForgetPerson(email=run["request"]["email"]), team.token())
    keeper = asyncio.create_task(sweeping.finish_erasures(stack.context("compliance")))
    try:
        assert (await team.until(run["id"], "done"))["request"]["email"] == ""
    finally:
        keeper.cancel()


async def test_agents_that_race_an_erasure_leave_nothing_of_the_person(team):
    await team.mode("auto")
    people = [{"email": address(), "name": f"Quillfeather {n}"} for n in range(8)]

    async def come_and_go(person):
        id = await team.lead(**person)
        await team.erase(person["email"])
        return id

    ids = await asyncio.gather(*map(come_and_go, people))
    assert all([(await team.until(id))["erased"] for id in ids])
    assert await rows(team, "SELECT type FROM events WHERE personal IS NOT NULL") == []


async def test_a_later_file_and_a_late_agent_do_not_bring_the_person_back(team, stack):
    email, colleagues = address(), await team.until(await team.lead())
    await team.erase(email)
    row = lead("file", email=email)
    filed = await start_run(stack.context("gateway"), team.tenant, row, actor="manager")
    found = ResearchCompleted(facts=[Fact(id="f1", kind="contact", text="Zoë", person=email)])
    runs = stack.context("research").runs
    await runs.update(team.tenant, colleagues["id"], lambda *_: [found], actor="research")

    await send(stack.context("gateway"), SweepLog(), team.token())

    assert (await team.run(filed.run.id))["erased"]
    assert "Zoë" not in str(await team.events(colleagues["id"]))


async def test_a_late_answer_of_the_mail_server_does_not_bring_the_address_back(team, stack):
    email = address()
    id = await team.lead(email=email)
    await team.erase(email)
    refused = MailRefused(code=550, answer=f"{email} is unknown.")
    await stack.context("delivery").runs.update(team.tenant, id, lambda *_: [refused], actor="late")
    assert (await team.events(id))[-1]["data"] == {"code": 550, "answer": ""}


async def test_only_compliance_blanks_and_never_without_a_trace(team, stack):
    id = await team.lead()
    for service in ("gateway", "compliance"):
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            async with stack.context(service).db.transaction(team.tenant) as connection:
                await connection.execute("SELECT blank($1, '{1}')", id)


async def test_retention_blanks_a_finished_run_and_spares_one_that_waits(start):
    team = await (await start(retention_days=2 / 86_400)).team()
    waiting = await team.until(await team.lead())
    finished = await decide(team, await team.until(await team.lead()), "reject")

    async def blanked():
        return (await team.run(finished["id"]))["erased"]

    await eventually(blanked)
    assert (await team.run(finished["id"]))["request"]["email"] == ""
    assert await team.run(waiting["id"]) == waiting
