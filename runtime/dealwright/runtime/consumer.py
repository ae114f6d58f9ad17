"""An agent's JetStream consumer: it feeds the harness, keeps its messages alive, and drains."""

import asyncio
from contextlib import suppress
from typing import Any

import orjson
from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker, PullSub
from faststream.nats.message import NatsMessage
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js.errors import NotFoundError

from dealwright.contracts.envelope import work_subject
from dealwright.runtime.agent import Agent
from dealwright.runtime.broker import WORK, provision_consumer
from dealwright.runtime.context import Context
from dealwright.runtime.harness import take_turn

_MAX_FETCH = 128


class Consumer:
    def __init__(self, agent: Agent, context: Context, broker: NatsBroker) -> None:
        self.agent, self._context = agent, context
        self._jetstream = context.nats.jetstream()
        self._slots = context.settings.agent_concurrency
        self._turns: dict[asyncio.Task[None], Msg] = {}
        self._room = asyncio.Event()
        self._pull = PullSub(batch_size=min(self._slots, _MAX_FETCH), timeout=5)
        self._subscriber = broker.subscriber(
            work_subject(agent.name, "*"),
            stream=JStream(WORK, declare=False),
            durable=agent.name,
            pull_sub=self._pull,
            # By default an exception would drop the message for good.
            ack_policy=AckPolicy.MANUAL,
            no_reply=True,
            parser=_wrap,
            decoder=_unwrap,
        )
        self._subscriber(self._receive)

    async def provision(self) -> None:
        await provision_consumer(self._jetstream, self._context.settings, self.agent.name)

    async def keep_alive(self) -> None:
        """Nothing else extends a long turn's deadline, or makes a deleted consumer again."""
        while True:
            await asyncio.sleep(self._context.settings.ack_wait / 3)
            for message in list(self._turns.values()):
                await message.in_progress()
            try:
                await self._jetstream.consumer_info(WORK, self.agent.name)
            except NotFoundError:
                await self.provision()

    async def drain(self) -> None:
        """Take no more work, and finish what was begun. What is left goes to another replica."""
        self._slots = 0
        self._room.set()
        await self._subscriber.stop()
        if self._turns:
            await asyncio.wait(self._turns, timeout=self._context.settings.drain_seconds)
        for turn, message in list(self._turns.items()):
            turn.cancel()
            with suppress(NatsError):
                await message.nak()

    async def _receive(self, message: Msg) -> None:
        # The next fetch waits for this handler, so it hands off, and returns when there is room.
        turn = asyncio.create_task(self._handle(message))
        self._turns[turn] = message
        turn.add_done_callback(self._finished)
        while 0 < self._slots <= len(self._turns):
            self._room.clear()
            await self._room.wait()
        # A fetched message uses up its deadline while it waits, so fetch only what can start.
        self._pull.batch_size = max(1, min(self._slots - len(self._turns), _MAX_FETCH))

    def _finished(self, turn: asyncio.Task[None]) -> None:
        del self._turns[turn]
        self._room.set()

    async def _handle(self, message: Msg) -> None:
        woken, attempt = orjson.loads(message.data), message.metadata.num_delivered
        delay = await take_turn(self.agent, self._context, woken, attempt)
        with suppress(NatsError):  # Unanswered, it comes again and finds its work done.
            await (message.ack() if delay is None else message.nak(delay))


async def _wrap(message: Msg) -> NatsMessage:
    return NatsMessage(message, message.data, correlation_id="-", message_id="-")


async def _unwrap(message: Any) -> Any:
    return message.raw_message
