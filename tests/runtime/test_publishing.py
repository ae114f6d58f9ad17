"""The dispatcher has only the ends of a batch confirmed, and still loses none of it."""

import pytest
from nats.js.errors import NoStreamResponseError

from dealwright.dispatcher.outbox import Outbox
from dealwright.runtime.broker import EVENTS, provision_streams
from dealwright.runtime.messages import Message
from dealwright.runtime.replay import replay

BATCH = [Message("dealwright.events.a", b"%d" % n, {"Nats-Msg-Id": str(n)}) for n in range(5)]


@pytest.fixture
async def context(start):
    return (await start(["service:compliance"])).context("compliance")


async def test_a_message_that_the_broker_drops_within_a_batch_is_sent_again(context, monkeypatch):
    nats, send, outbox = context.nats, context.nats.publish, Outbox(context.nats)
    with pytest.raises(NoStreamResponseError):
        await outbox.publish(BATCH)
    await provision_streams(nats.jetstream(), context.settings)

    async def dropping(subject, payload=b"", reply="", headers=None):
        if reply or payload != b"2":
            await send(subject, payload, reply, headers)

    monkeypatch.setattr(nats, "publish", dropping)
    await outbox.publish(BATCH)
    await outbox.publish(BATCH)

    assert sorted([held.event async for held in replay(nats.jetstream(), EVENTS)]) == [*range(5)]
