"""Messages that come twice or never, and servers that are out of reach."""

import asyncio
import json
from contextlib import suppress

import asyncpg
from nats.errors import Error as NatsError

from dealwright.contracts.requests import LeadReceived, Request, Source
from dealwright.runtime import announcing
from dealwright.runtime.agent import agent
from dealwright.runtime.announcing import Announcer
from dealwright.runtime.broker import WORK
from dealwright.runtime.replay import replay
from dealwright.runtime.runs import Runs
from dealwright.runtime.service import Service
from tests.runtime.test_harness import AROUND, DONE, finish, researching
from tests.stack import eventually, started


async def test_a_message_that_comes_twice_does_not_start_a_second_turn_beside_the_first(start):
    turns, go_on = [], asyncio.Event()

    @agent()
    async def research(run, step):
        turns.append(run.id)
        await go_on.wait()
        return DONE

    stack = await start([*AROUND, Service("research", agents=[research])])
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()
    id = await team.lead()

    async def held():
        return (await jetstream.consumer_info(WORK, "research")).num_ack_pending

    await eventually(held)
    first = await jetstream.get_msg(WORK, 1)
    await jetstream.publish(first.subject, first.data)
    other = await team.lead()

    async def other_has_begun():
        return other in turns

    await eventually(other_has_begun)
    assert turns == [id, other]
    go_on.set()


async def test_a_message_from_before_a_reconnect_comes_again_and_finds_its_work_done(start):
    turns = []

    @agent()
    async def research(run, step):
        turns.append(run.id)
        await step.context.nats.force_reconnect()
        return DONE

    stack = await start([*AROUND, Service("research", agents=[research])], ack_wait=1)
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()
    await team.until(await team.lead())

    async def acknowledged():
        with suppress(NatsError):
            return not (await jetstream.stream_info(WORK)).state.messages

    await eventually(acknowledged)
    assert (await jetstream.consumer_info(WORK, "research")).delivered.consumer_seq > 1
    assert len(turns) == 1


async def test_an_outage_of_the_database_uses_up_no_retry(start, monkeypatch):
    outage, attempts, at_least = [asyncpg.InterfaceError("connection is closed")], [], Runs.at_least

    async def out_of_reach_at_first(*arguments):
        if outage:
            raise outage.pop()
        return await at_least(*arguments)

    @agent()
    async def research(run, step):
        attempts.append(step.attempt)
        return DONE

    monkeypatch.setattr(Runs, "at_least", out_of_reach_at_first)
    team = await (await start([*AROUND, Service("research", agents=[research])])).team()
    await team.until(await team.lead())

    assert (outage, attempts) == ([], [1])


async def test_a_lost_message_is_sent_again_once_even_if_an_older_one_still_waits(start):
    stack = await start(AROUND, ack_wait=0.3)
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()

    async def runs_at_the_broker():
        return [held.event["subject"] async for held in replay(jetstream, WORK)]

    async def both_are_there():
        return await runs_at_the_broker() == [older, lost]

    older, lost = await team.lead(), await team.lead()
    await eventually(both_are_there)
    await jetstream.delete_msg(WORK, 2)
    await eventually(both_are_there)
    await asyncio.sleep(0.5)

    assert (await jetstream.stream_info(WORK)).state.last_seq == 3, "five more searches sent none"


async def test_the_dispatcher_wakes_an_agent_whom_a_dying_writer_never_told(start, monkeypatch):
    async def die_before_telling(self, event):
        pass

    monkeypatch.setattr(Announcer, "announce", die_before_telling)
    team = await (await start([*AROUND, researching(finish)], ack_wait=0.6)).team()

    assert (await team.until(await team.lead()))["outcome"] == "disqualified"


async def test_a_work_message_has_no_id_over_which_a_clusters_nodes_could_disagree(start):
    stack = await start(AROUND)
    team, nats = await stack.team(), stack.context("gateway").nats
    work = await nats.subscribe(f"dealwright.work.*.{team.tenant}")
    await team.lead()

    assert not (await work.next_msg(timeout=30)).headers


async def test_an_append_in_a_transaction_wakes_its_agent_only_if_that_commits(start):
    stack = await start(AROUND)
    team, context = await stack.team(), stack.context("gateway")
    work = await context.nats.subscribe(f"dealwright.work.*.{team.tenant}")
    lead = LeadReceived(request=Request(email="ada@byrne.example"), source=Source(kind="api"))

    with suppress(ZeroDivisionError):
        async with context.db.transaction(team.tenant) as connection:
            await context.runs.append((team.tenant, "undone"), [lead], actor="a", within=connection)
            raise ZeroDivisionError
    async with context.db.transaction(team.tenant) as connection:
        await context.runs.append((team.tenant, "kept"), [lead], actor="a", within=connection)

    assert json.loads((await work.next_msg(timeout=30)).data)["subject"] == "kept"


async def test_the_line_pauses_without_a_dispatcher_and_goes_on_with_one(start, monkeypatch):
    monkeypatch.setattr(announcing, "_SECONDS_WITHOUT_DISPATCHER", 0)
    stack = await start(["gateway", "service:compliance", researching(finish)], ack_wait=0.6)
    team, nats = await stack.team(), stack.context("gateway").nats
    id = await team.lead()
    assert (await nats.jetstream().stream_info(WORK)).state.last_seq == 0

    async with started(stack.settings.model_copy(update={"port": 0}), ["dispatcher"]):
        assert (await team.until(id))["outcome"] == "disqualified"


async def test_a_lost_message_is_sent_again_though_its_run_also_waits_for_a_person(start):
    stack = await start(AROUND, ack_wait=0.6)
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()
    await team.lead()
    # As when a quote's mail is refused while the ERP has yet to hear of it.
    owner = await asyncpg.connect(stack.settings.database_url)
    await owner.execute("UPDATE streams SET status = 'needs_review' WHERE status = 'working'")
    await owner.close()

    async def waiting():
        return (await jetstream.stream_info(WORK)).state.messages

    await eventually(waiting)
    await jetstream.purge_stream(WORK)
    assert await eventually(waiting) == 1
