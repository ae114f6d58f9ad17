"""What a process says once an append has committed, so that nobody waits for the next poll.

All of it may be lost. The dispatcher sets the broker against the log, and sends what is missing.
"""

import asyncio
from contextlib import suppress
from time import monotonic

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from dealwright.runtime.broker import APPENDED, DISPATCHING, ping
from dealwright.runtime.messages import Committed
from dealwright.runtime.spans.sends import sending_work
from dealwright.runtime.telemetry import traceparent

# So that the dispatcher finds a batch. The agents do not wait for this.
_GATHER_SECONDS = 0.025
# Without a dispatcher the lines must pause: a restore learns from its events which mails have left.
_SECONDS_WITHOUT_DISPATCHER = 3


class Announcer:
    def __init__(self, nats: Client) -> None:
        self._nats = nats
        self._tenants: set[str] = set()
        self._pinging: asyncio.Task[None] | None = None
        self._dispatcher_heard_at = monotonic()

    async def listen(self) -> None:
        await self._nats.subscribe(DISPATCHING, cb=self._hear_dispatcher)

    async def announce(self, event: Committed) -> None:
        if not self._tenants:
            self._pinging = asyncio.create_task(self._wake_dispatcher())
        self._tenants.add(event.tenant)
        if monotonic() - self._dispatcher_heard_at < _SECONDS_WITHOUT_DISPATCHER:
            for agent in event.wakes:
                await self._wake_agent(agent, event)

    async def _wake_agent(self, agent: str, event: Committed) -> None:
        with suppress(NatsError), sending_work(event, agent):
            message = event.work_message(agent, traceparent())
            await self._nats.publish(message.subject, message.body)

    async def _wake_dispatcher(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        tenants, self._tenants = self._tenants, set()
        await ping(self._nats, APPENDED, tenants)

    async def _hear_dispatcher(self, heartbeat: Msg) -> None:
        self._dispatcher_heard_at = monotonic()
