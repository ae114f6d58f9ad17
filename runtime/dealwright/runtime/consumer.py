"""An agent's JetStream consumer: it feeds the harness, keeps its messages alive, and drains."""

import asyncio
from contextlib import suppress
from time import monotonic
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
from dealwright.runtime.metrics import TURN_SECONDS, announce_agent

_MAX_FETCH = 128
_FETCH_SECONDS = 5
_PAUSE_SECONDS = 0.5


class Consumer:
    def __init__(self, agent: Agent, context: Context, broker: NatsBroker) -> None:
        self.agent, self._context = agent, context
        self._jetstream = context.nats.jetstream()
        self._slots = context.settings.agent_concurrency
        self._turns: dict[asyncio.Task[None], Msg] = {}
        self._room = asyncio.Event()
        self._pull = PullSub(batch_size=min(self._slots, _MAX_FETCH), timeout=_FETCH_SECONDS)
        self._confirmed_at = self._fetched_at = monotonic()
        self._turn_seconds = TURN_SECONDS.labels(agent.name)
        announce_agent(agent.name)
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

    @property
    def stopped(self) -> bool:
        """The broker no longer has this consumer, or nothing is fetched though there is room."""
        now, patience = monotonic(), self._context.settings.ack_wait
        idle = not self._turns and now - self._fetched_at > patience + _FETCH_SECONDS
        return idle or now - self._confirmed_at > patience

    def watch_fetches(self) -> None:
        """FastStream repeats a failed fetch at once, so it would spin on a deleted consumer."""
        subscription: Any = self._subscriber.subscription
        fetch, failed_at = subscription.fetch, 0.0

        async def paced(batch: int, timeout: float) -> list[Msg]:
            nonlocal failed_at
            self._fetched_at = monotonic()
            try:
                return list(await fetch(batch, timeout))
            except (NatsError, TimeoutError):
                if monotonic() - failed_at < _PAUSE_SECONDS:  # An idle one fails seldom, and late.
                    await asyncio.sleep(_PAUSE_SECONDS)
                failed_at = monotonic()
                return []

        subscription.fetch = paced

    async def provision(self) -> None:
        await provision_consumer(self._jetstream, self._context.settings, self.agent.name)
        self._confirmed_at = monotonic()

    async def keep_alive(self) -> None:
        """Nothing else extends a long turn's deadline, or makes a deleted consumer again."""
        while True:
            await asyncio.sleep(self._context.settings.ack_wait / 3)
            for message in list(self._turns.values()):
                await message.in_progress()
            try:
                await self._jetstream.consumer_info(WORK, self.agent.name)
                self._confirmed_at = monotonic()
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
        began = monotonic()
        delay = await take_turn(self.agent, self._context, woken, attempt)
        self._turn_seconds.observe(monotonic() - began)
        with suppress(NatsError):  # Unanswered, it comes again and finds its work done.
            await (message.ack() if delay is None else message.nak(delay))


async def _wrap(message: Msg) -> NatsMessage:
    return NatsMessage(message, message.data, correlation_id="-", message_id="-")


async def _unwrap(message: Any) -> Any:
    return message.raw_message
