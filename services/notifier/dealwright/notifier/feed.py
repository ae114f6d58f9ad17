"""One tenant's live changes on one replica: read once, framed once, and written to every socket."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from nats.aio.msg import Msg

from dealwright.contracts.access import Principal
from dealwright.contracts.tenant import Mode
from dealwright.notifier import reading
from dealwright.notifier.checkpoints import Checkpoint
from dealwright.notifier.projector import PROJECTED
from dealwright.runtime.context import Context
from dealwright.runtime.logs import log_failure
from dealwright.runtime.step import PROGRESS
from dealwright.runtime.wire import Wire, frame

MAX_BACKLOG = 4_000_000
"""Bytes that may wait for one client."""
ENDED = 4401, "The token has expired or was revoked."
VOID = 4409, "The log was restored or the views were rebuilt. Take a new snapshot."
TOO_SLOW = 4429, "The client fell too far behind. Resume from the last cursor."

_HEARTBEAT_SECONDS = 5
_MIN_PAUSE_SECONDS = 0.02
_MAX_PAUSE_SECONDS = 0.15
_MAX_NOTES = 500


class LiveFeed:
    checkpoint: Checkpoint
    mode: Mode

    def __init__(self, context: Context, tenant: str) -> None:
        self.context, self.tenant = context, tenant
        self.members: dict[Wire, Principal] = {}
        self.current: set[Wire] = set()
        """The sockets that have had every change up to the checkpoint."""
        self._started = False
        self._notes: deque[bytes] = deque(maxlen=_MAX_NOTES)
        self._read_by = time.monotonic() + _HEARTBEAT_SECONDS
        self._pushing_seconds = 0.0
        self._woken, self._advancing = asyncio.Event(), asyncio.Lock()
        self.task = asyncio.create_task(self._run())

    async def started(self) -> None:
        async with self._advancing:
            if not self._started:
                self.checkpoint = await reading.checkpoint(self.context.db, self.tenant)
                self.mode = (await self.context.tenants.fresh(self.tenant)).mode
                self._started = True

    def moved(self) -> None:
        self._read_by = 0
        self._woken.set()

    async def advance(self) -> None:
        """Brings the sockets up to the views."""
        await self.started()
        async with self._advancing:
            db, name = self.context.db, self.tenant
            while True:
                before = self.checkpoint.cursor
                reached, cards = await reading.changes(db, name, before.position)
                tenant = await self.context.tenants.fresh(name)
                for wire, who in self.members.items():
                    if who.key in tenant.revoked_keys:
                        wire.end(*ENDED)
                if not reached.cursor.follows(before):
                    for wire in self.current:
                        wire.end(*VOID)
                self.checkpoint, self.mode = reached, tenant.mode
                live = len(cards) < reading.CHANGES_AT_ONCE
                self._push(reached.with_cards(cards, type="changes", live=live, mode=tenant.mode))
                if live:
                    return

    async def _run(self) -> None:
        notes = await self.context.nats.subscribe(f"{PROGRESS}.{self.tenant}", cb=self._note)
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), self._read_by - time.monotonic())
                self._woken.clear()
                await self._round()
                # One write of ten cards costs far less than ten writes, so a crowd waits longer.
                pause, self._pushing_seconds = 4 * self._pushing_seconds, 0
                await asyncio.sleep(min(max(pause, _MIN_PAUSE_SECONDS), _MAX_PAUSE_SECONDS))
        finally:
            await notes.unsubscribe()

    async def _round(self) -> None:
        if self._notes:
            self._push(b'{"type":"progress","notes":[%b]}' % b",".join(self._notes))
            self._notes.clear()
        if self._read_by <= (now := time.monotonic()):
            self._read_by = now + _HEARTBEAT_SECONDS
            try:
                await self.advance()
            except Exception as error:
                log_failure("Reading changes for the stream", error)

    async def _note(self, message: Msg) -> None:
        self._notes.append(message.data)
        self._woken.set()

    def _push(self, message: bytes) -> None:
        began, framed = time.thread_time(), frame(message)
        for wire in self.current:
            if wire.push(framed) > MAX_BACKLOG:
                wire.end(*TOO_SLOW)
        self._pushing_seconds += time.thread_time() - began


class Feeds:
    """A tenant has a feed for as long as it has sockets."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._feeds: dict[str, LiveFeed] = {}

    @contextmanager
    def joined(self, wire: Wire, who: Principal) -> Iterator[LiveFeed]:
        if who.tenant not in self._feeds:
            self._feeds[who.tenant] = LiveFeed(self._context, who.tenant)
        feed = self._feeds[who.tenant]
        feed.members[wire] = who
        try:
            yield feed
        finally:
            del feed.members[wire]
            feed.current.discard(wire)
            if not feed.members:
                self._feeds.pop(who.tenant).task.cancel()

    async def wake(self, message: Msg) -> None:
        for tenant in message.data.decode().split():
            if feed := self._feeds.get(tenant):
                feed.moved()


@asynccontextmanager
async def open_feeds(context: Context) -> AsyncIterator[Feeds]:
    feeds = Feeds(context)
    await context.nats.subscribe(PROJECTED, cb=feeds.wake)
    yield feeds
