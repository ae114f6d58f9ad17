"""`WS /v1/stream`: a socket reads its own backlog, and then joins its tenant's feed."""

import asyncio
import time

from fastapi import APIRouter, WebSocket
from pydantic import ValidationError

from dealwright.contracts.access import Principal
from dealwright.contracts.problems import Problem
from dealwright.contracts.views import StreamMessage, Subscribe
from dealwright.notifier import reading
from dealwright.notifier.checkpoints import Cursor
from dealwright.notifier.feed import ENDED, VOID, LiveFeed, open_feeds
from dealwright.notifier.routes import Viewer
from dealwright.runtime.context import Context
from dealwright.runtime.database import OUT_OF_REACH
from dealwright.runtime.http import context_of
from dealwright.runtime.logs import log_failure
from dealwright.runtime.metrics import SOCKETS, export
from dealwright.runtime.wire import Wire, frame

router = APIRouter(prefix="/v1", tags=["views"])

_SECONDS_TO_SUBSCRIBE = 10
_HOW = 'Send one text message within 10 seconds: {"token": …, "cursor": …}.'


@router.get("/stream")
async def describe_stream(caller: Viewer) -> StreamMessage:
    """A websocket. OpenAPI cannot describe one, so its messages stand here as the answer."""
    raise Problem(f"Connect with a websocket. {_HOW}", 426)


@router.websocket("/stream")
async def stream(socket: WebSocket) -> None:
    await socket.accept()
    context, wire = context_of(socket, "notifier"), Wire.of(socket)
    try:
        subscription = await _subscription(socket)
        who = await context.authenticate(subscription.token)
        who.require("viewer")
        cursor = Cursor.parse(subscription.cursor) if subscription.cursor else None
        await _serve(socket, context, who, cursor)
    except Problem as problem:
        wire.end(4000 + problem.status, problem.detail)
    except OUT_OF_REACH as error:
        log_failure("A socket", error)
        wire.end(1013, "The database is out of reach. Try again.")


async def _subscription(socket: WebSocket) -> Subscribe:
    if header := socket.headers.get("Authorization"):
        return Subscribe(token=header.partition(" ")[2], cursor=socket.query_params.get("cursor"))
    try:
        message = await asyncio.wait_for(socket.receive(), _SECONDS_TO_SUBSCRIBE)
        return Subscribe.model_validate_json(message.get("text") or "")
    except (TimeoutError, ValidationError):
        raise Problem(_HOW) from None


async def _serve(
    socket: WebSocket, context: Context, who: Principal, cursor: Cursor | None
) -> None:
    wire, feeds = Wire.of(socket), await context.resource(open_feeds)
    try:
        async with asyncio.timeout(who.expires and who.expires - time.time()):
            with feeds.joined(wire, who) as feed, SOCKETS.track_inprogress():
                await _catch_up(wire, feed, cursor)
                while wire.open and (await socket.receive())["type"] != "websocket.disconnect":
                    pass
    except TimeoutError:
        if not who.expires or who.expires > time.time() + 1:
            raise
        wire.end(*ENDED)


async def _catch_up(wire: Wire, feed: LiveFeed, cursor: Cursor | None) -> None:
    """Reads at the client's own pace, and never past the feed: nothing comes twice or late."""
    await feed.started()
    cursor = cursor or feed.checkpoint.cursor._replace(position=0)
    if not feed.checkpoint.cursor.follows(cursor):
        await feed.advance()  # The snapshot may be newer than what this replica has heard of.
    while wire.open:
        reached, cards = feed.checkpoint, list[str]()
        if reached.cursor != cursor and reached.cursor.follows(cursor):
            until = reached.cursor.position
            reached, cards = await reading.changes(
                feed.context.db, feed.tenant, cursor.position, until
            )
        if not reached.cursor.follows(cursor):
            wire.end(*VOID)
            return
        cursor = reached.cursor
        live = cursor == feed.checkpoint.cursor
        wire.push(frame(reached.with_cards(cards, type="changes", live=live, mode=feed.mode)))
        if live:
            feed.current.add(wire)
            return
        await wire.writable.wait()


async def count_sockets(context: Context) -> None:
    export(SOCKETS)
