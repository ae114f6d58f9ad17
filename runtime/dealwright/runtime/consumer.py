"""An agent's JetStream consumer: it feeds the harness, keeps its messages alive, and drains."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

import orjson
from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker, PullSub
from faststream.nats.message import NatsBatchMessage
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js.errors import NotFoundError

from dealwright.contracts.envelope import work_subject
from dealwright.runtime.agent import Agent
from dealwright.runtime.broker import WORK, connection_number, provision_consumer
from dealwright.runtime.context import Context
from dealwright.runtime.harness import take_turn
from dealwright.runtime.logs import logger
from dealwright.runtime.metrics import REDELIVERIES, TURN_SECONDS, TURNS_UNDER_WAY, announce_agent
from dealwright.runtime.pulling import Puller

_MAX_FETCH = 128
_FETCH_SECONDS = 5
_FIRST_LAYOUT = 9


class Consumer:
    def __init__(self, agent: Agent, context: Context, broker: NatsBroker) -> None:
        self.agent, self._context = agent, context
        self._jetstream = context.nats.jetstream()
        self._slots = context.settings.agent_concurrency
        self._turns: dict[asyncio.Task[None], Msg] = {}
        self._at_run: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._room = asyncio.Event()
        self._puller = Puller(context.nats, WORK, agent.name)
        self._confirmed_at = self._fetched_at = monotonic()
        self._turn_seconds = TURN_SECONDS.labels(agent.name)
        TURNS_UNDER_WAY.labels(agent.name).set_function(lambda: len(self._turns))
        announce_agent(agent.name)
        self._subscriber = broker.subscriber(
            work_subject(agent.name, "*"),
            stream=JStream(WORK, declare=False),
            durable=agent.name,
            # A larger batch would wait to be filled. `_fetch` decides the real size.
            pull_sub=PullSub(batch=True, batch_size=1, timeout=_FETCH_SECONDS),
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

    def take_over_fetching(self) -> None:
        """Once FastStream has subscribed. Its own fetch knows nothing of the free slots."""
        subscription: Any = self._subscriber.subscription
        subscription.fetch = self._fetch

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
        await self._subscriber.stop()
        await self._receive(await self._puller.close())
        if self._turns:
            await asyncio.wait(self._turns, timeout=self._context.settings.drain_seconds)
        if left := len(self._turns):
            logger.warning(
                "Turns of %s that are left to another replica: %d", self.agent.name, left
            )
        for turn, message in list(self._turns.items()):
            turn.cancel()
            with suppress(NatsError):
                await message.nak()

    async def _fetch(self, batch: int, timeout: float) -> list[Msg]:
        # A fetched message uses up its deadline while it waits, so fetch only what can start.
        while (free := self._slots - len(self._turns)) <= 0:
            self._room.clear()
            await self._room.wait()
        self._fetched_at = monotonic()
        return await self._puller.pull(min(free, _MAX_FETCH))

    async def _receive(self, messages: list[Msg]) -> None:
        # The next fetch waits for this handler, so it only hands off.
        for message in messages:
            turn = asyncio.create_task(self._handle(message))
            self._turns[turn] = message
            turn.add_done_callback(self._finished)

    def _finished(self, turn: asyncio.Task[None]) -> None:
        del self._turns[turn]
        self._room.set()

    async def _handle(self, message: Msg) -> None:
        woken, attempt = orjson.loads(message.data), _deliveries(message)
        if attempt > 1:
            REDELIVERIES.labels(self.agent.name).inc()
        nats = self._context.nats
        began, connection = monotonic(), connection_number(nats)
        # A message can come twice. Side by side, both turns would pay for a model call.
        async with self._at_run.setdefault((woken["tenant"], woken["subject"]), asyncio.Lock()):
            delay = await take_turn(self.agent, self._context, woken, attempt)
        self._turn_seconds.observe(monotonic() - began)
        # An answer names a sequence number. A wiped broker would take it for another message, or on
        # a cluster of nats-server 2.9, reset the stream and leave its consumers without a leader.
        if nats.is_connected and connection == connection_number(nats):
            with suppress(NatsError):  # Unanswered, it comes again and finds its work done.
                await (message.ack() if delay is None else message.nak(delay))


def _deliveries(message: Msg) -> int:
    """`Msg.metadata` would also parse a date. The acknowledgement's subject has two layouts."""
    tokens = message.reply.split(".")
    return int(tokens[4]) if len(tokens) == _FIRST_LAYOUT else message.metadata.num_delivered


async def _wrap(messages: list[Msg]) -> NatsBatchMessage:
    return NatsBatchMessage(messages, b"", correlation_id="-", message_id="-")


async def _unwrap(message: Any) -> Any:
    return message.raw_message
