"""Faults in the runtime that the drill found."""

import asyncio
from functools import partial

import asyncpg

from dealwright.contracts.research import LeadDisqualified
from dealwright.runtime.agent import agent
from dealwright.runtime.broker import WORK
from dealwright.runtime.runs import Runs
from dealwright.runtime.service import Service
from tests.stack import eventually

AROUND = ["gateway", "dispatcher", "service:compliance"]
DONE = LeadDisqualified(cause="spam")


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


async def test_a_lost_message_is_not_sent_again_on_every_search_while_its_agent_is_away(start):
    stack = await start(AROUND, ack_wait=0.6)
    team, jetstream = await stack.team(), stack.context("gateway").nats.jetstream()

    async def last_is(sequence):
        return (await jetstream.stream_info(WORK)).state.last_seq >= sequence

    await team.lead()
    await asyncio.sleep(0.3)  # So much older than the next that it counts as passed over.
    await team.lead()
    await eventually(partial(last_is, 2))
    await jetstream.delete_msg(WORK, 1)
    await eventually(partial(last_is, 3))
    await asyncio.sleep(1)

    assert not await last_is(5), "five more searches, and at most one crosses into a new spell"
