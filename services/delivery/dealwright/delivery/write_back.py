"""Keeps every feed up with the log: each in order, at least once, and apart from the others."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from dealwright.contracts.event import EVENTS
from dealwright.delivery import notices
from dealwright.delivery.feeds import Feed, next_page, note_starts, open_feed, save_place
from dealwright.delivery.payloads import send_event
from dealwright.delivery.webhooks import Rejected
from dealwright.runtime.agent import TryLater
from dealwright.runtime.context import Context
from dealwright.runtime.duties import Duties
from dealwright.runtime.leadership import leading
from dealwright.runtime.logs import log_failure
from dealwright.runtime.metrics import FAILING_FEEDS
from dealwright.runtime.settings import Settings

_POLL_SECONDS = 0.25
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 300
_ANY_TENANT = "*"
_REJECTIONS_TO_PASS = 10


def feeds_of(settings: Settings, tenant: str) -> Iterator[Feed]:
    destinations = settings.destinations(tenant)
    scope = tenant if tenant in settings.outbound else _ANY_TENANT
    for name, to in destinations.webhooks.items():
        events = {event.NAME for event in EVENTS.values() if to.wants(event.NAME)}
        yield Feed(f"webhook:{name}", f"{scope}:webhook:{name}", events, partial(send_event, to))
    if url := destinations.slack_url:
        yield Feed("slack", f"{scope}:slack", notices.HEADLINES, partial(notices.to_slack, url))
    if destinations.review_mail_to:
        yield Feed("mail", f"{scope}:mail", notices.HEADLINES, notices.by_mail)


async def write_back(context: Context) -> None:
    """One replica does this. The others stand by for its advisory lock."""
    settings = context.settings
    feeds = [
        feed for each in (_ANY_TENANT, *settings.outbound) for feed in feeds_of(settings, each)
    ]
    if not feeds:
        return
    await note_starts(context, feeds, datetime.now(UTC))
    followers: dict[str, list[Follower]] = {}
    async with leading(context.db, "write_back") as connection, Duties() as tasks:
        while True:
            for tenant, length in await connection.fetch("SELECT * FROM log_lengths()"):
                if tenant not in followers:
                    followers[tenant] = [
                        Follower(context, tenant, feed) for feed in feeds_of(settings, tenant)
                    ]
                    for follower in followers[tenant]:
                        tasks.create_task(follower.follow())
                for follower in followers[tenant]:
                    follower.log_is_at(length)
            await asyncio.sleep(_POLL_SECONDS)


class Follower:
    def __init__(self, context: Context, tenant: str, feed: Feed) -> None:
        self._context, self._tenant, self._feed = context, tenant, feed
        self._length = self._position = self._rejections = 0
        self._grown = asyncio.Event()
        self._wait = _FIRST_WAIT
        # Only its kind, since an operator may well name a webhook after a tenant.
        self._failing = FAILING_FEEDS.labels(feed.name.partition(":")[0])

    def log_is_at(self, length: int) -> None:
        if length > self._length:
            self._length = length
            self._grown.set()

    async def follow(self) -> None:
        self._position = await open_feed(self._context, self._tenant, self._feed)
        while True:
            if self._position >= self._length:
                self._grown.clear()
                await self._grown.wait()
                continue
            try:
                await self._take_page()
            except Exception as error:
                log_failure(f"{self._tenant}'s {self._feed.name}, after {self._position},", error)
                with self._failing.track_inprogress():
                    await asyncio.sleep(
                        error.seconds if isinstance(error, TryLater) else self._wait
                    )
                self._wait = min(self._wait * 2, _LONGEST_WAIT)

    async def _take_page(self) -> None:
        """A retry reads the log again, so what was erased meanwhile does not go out."""
        context, tenant, feed = self._context, self._tenant, self._feed
        entries, reached = await next_page(context, tenant, feed, self._position, self._length)
        rejected: dict[int, Rejected] = {}
        for entry in entries:
            try:
                await feed.take(context, entry)
            except Rejected as rejection:
                self._rejections += 1
                if self._rejections < _REJECTIONS_TO_PASS:
                    raise
                rejected[entry.position] = rejection
                continue
            # Only a later event that is taken shows that the fault was in these, not the endpoint.
            for position, error in rejected.items():
                log_failure(f"{tenant}'s {feed.name}, which passes over event {position},", error)
            rejected.clear()
            self._position, self._wait, self._rejections = entry.position, _FIRST_WAIT, 0
            await save_place(context, tenant, feed, entry.position)
        if rejected:
            raise rejected[min(rejected)]
        self._position = reached
        await save_place(context, tenant, feed, reached)
