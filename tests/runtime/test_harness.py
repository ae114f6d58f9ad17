import asyncio
from functools import partial

from prometheus_client import REGISTRY

from dealwright.contracts.research import LeadDisqualified
from dealwright.runtime.agent import Permanent, agent
from dealwright.runtime.broker import WORK
from dealwright.runtime.service import Service
from tests.stack import eventually, started

AROUND = ["gateway", "dispatcher", "service:compliance"]
DONE = LeadDisqualified(cause="spam")


def researching(act, **options):
    async def research(run, step):
        return await act(run, step)

    return Service("research", agents=[agent(**options)(research)])


def under_way():
    return REGISTRY.get_sample_value("dealwright_agent_turns_under_way", {"agent": "research"})


async def finish(run, step):
    return DONE


async def test_a_failing_agent_is_retried_and_then_leaves_a_dead_letter(start):
    attempts = []

    async def act(run, step):
        attempts.append(run.request.name)
        raise Permanent("no use") if run.request.name == "hopeless" else OSError("down")

    team = await (await start([*AROUND, researching(act, retry_after=(0.01, 0.01))])).team()
    redelivered = partial(
        REGISTRY.get_sample_value, "dealwright_agent_redeliveries_total", {"agent": "research"}
    )
    before = redelivered()
    flaky, hopeless = [await team.until(await team.lead(name=n)) for n in ("flaky", "hopeless")]

    assert attempts == ["flaky"] * 3 + ["hopeless"]
    assert redelivered() - before == 2
    assert flaky["failures"] == [{"agent": "research", "attempts": 3, "error": "OSError: down"}]
    assert hopeless["status"] == "failed"


async def test_a_turn_longer_than_the_ack_deadline_is_taken_once(start):
    turns = []

    async def act(run, step):
        turns.append(run.id)
        await asyncio.sleep(2.5)
        return DONE

    team = await (await start([*AROUND, researching(act)], ack_wait=1)).team()
    run = await team.until(await team.lead())

    assert (turns, run["outcome"]) == ([run["id"]], "disqualified")


async def test_a_stopping_replica_finishes_the_turn_it_has_begun(start):
    begun = asyncio.Event()

    async def act(run, step):
        begun.set()
        await asyncio.sleep(0.3)
        return DONE

    stack = await start(AROUND)
    team = await stack.team()
    async with started(stack.settings.model_copy(update={"port": 0}), [researching(act)]):
        id = await team.lead()
        await begun.wait()
        assert under_way() == 1

    assert ((await team.run(id))["outcome"], under_way()) == ("disqualified", 0)


async def test_a_stopping_replica_says_how_many_turns_it_gives_up(start, caplog):
    begun = asyncio.Event()

    async def act(run, step):
        begun.set()
        await asyncio.Event().wait()

    stack = await start(AROUND)
    hurried = stack.settings.model_copy(update={"port": 0, "drain_seconds": 0.05})
    async with started(hurried, [researching(act)]):
        await (await stack.team()).lead()
        await begun.wait()

    assert "Turns of research that are left to another replica: 1" in caplog.text


async def test_a_replica_takes_no_more_turns_at_once_than_its_limit(start):
    now = most = 0

    async def act(run, step):
        nonlocal now, most
        now += 1
        most = max(most, now)
        await asyncio.sleep(0.1)
        now -= 1
        return DONE

    team = await (await start([*AROUND, researching(act)], agent_concurrency=3)).team()
    for id in await asyncio.gather(*(team.lead() for _ in range(12))):
        await team.until(id, "done")

    assert most == 3


async def test_runs_over_the_allowance_are_queued_and_admitted_in_order(start):
    go, order = asyncio.Event(), []

    async def act(run, step):
        if run.request.name != "other":
            await go.wait()
            order.append(run.id)
        return DONE

    stack = await start([*AROUND, researching(act)], live_allowance=1)
    team, other = await stack.team(), await stack.team()
    ids = [await team.lead() for _ in range(4)]

    assert [(await team.run(id))["status"] for id in ids] == ["working"] + ["queued"] * 3
    await other.until(await other.lead(name="other"), "done")
    go.set()
    await team.until(ids[-1], "done")
    assert order == ids


async def test_stopping_holds_a_working_run_and_queues_a_new_one_until_the_mode_is_left(start):
    stack = await start(AROUND)
    team = await stack.team()
    working = await team.lead()
    await team.mode("stopped")
    new = await team.lead()

    async with started(stack.settings.model_copy(update={"port": 0}), [researching(finish)]):
        await team.until(working, "waiting")
        assert (await team.run(new))["status"] == "queued"
        await team.mode("review")
        await team.until(working, "done")
        await team.until(new, "done")

    names = [event["name"] for event in await team.events(working)]
    assert names == ["lead.received", "run.held", "run.released", "lead.disqualified"]


async def test_a_run_is_woken_from_the_log_after_the_broker_lost_its_message(start):
    stack = await start(AROUND, ack_wait=1)
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()
    id = await team.lead()

    async def waiting():
        return (await jetstream.stream_info(WORK)).state.messages

    await eventually(waiting)
    await asyncio.sleep(1.5)
    assert await waiting() == 1, "a backlog is no loss, so nothing is published again"
    await jetstream.delete_stream(WORK)

    async with started(stack.settings.model_copy(update={"port": 0}), [researching(finish)]):
        assert (await team.until(id))["outcome"] == "disqualified"
