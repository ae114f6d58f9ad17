"""Publishes again the events that the broker has lost, as after a power cut or a wipe.

The stream's last message is noted now and then as a witness. If the broker still has it, only what
came later can be missing. If not, the whole stream is set against the log.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

import orjson
from nats.js import JetStreamContext
from nats.js.errors import NotFoundError

from dealwright.dispatcher.outbox import COMMITTED, Outbox
from dealwright.runtime.broker import EVENTS, connection_number, provision_streams
from dealwright.runtime.context import Context
from dealwright.runtime.messages import Committed
from dealwright.runtime.replay import replay

_PAGE = 500
_SECONDS_WHILE_EMPTY = 1
_NOTE = """
    INSERT INTO witness VALUES (true, $1, $2, $3)
    ON CONFLICT (single) DO UPDATE SET (sequence, id, cursors) = ($1, $2, $3)
"""
_CURSORS = "SELECT coalesce(json_object_agg(tenant, position), '{}') FROM cursors"
_TOO_OLD = """
    SELECT coalesce(max(position), $2) FROM events WHERE tenant = $1 AND position > $2 AND time < $3
"""
_BETWEEN = f"""
    SELECT {COMMITTED} FROM events e WHERE tenant = $1 AND position >= $2 AND position < $3
    ORDER BY position
"""


async def refill_events(context: Context, outbox: Outbox) -> None:
    jetstream, pool, checked = context.nats.jetstream(), context.db.pool, None
    while True:
        await provision_streams(jetstream, context.settings)
        connection = connection_number(context.nats)
        # Read in this order, every event up to the cursors was stored before the message.
        cursors = await pool.fetchval(_CURSORS)
        last = (await jetstream.stream_info(EVENTS)).state.last_seq
        last_id = await _id_at(jetstream, last)

        witness = await pool.fetchrow("TABLE witness")
        if not witness or await _id_at(jetstream, witness["sequence"]) != witness["id"]:
            await _refill(context, outbox, 0, {})
        elif connection != checked:
            await _refill(context, outbox, witness["sequence"], orjson.loads(witness["cursors"]))
        checked = connection
        moved = not witness or witness["id"] != last_id
        if last_id and moved and connection == connection_number(context.nats):
            await pool.execute(_NOTE, last, last_id, cursors)
        # Without a witness the next search reads the whole stream, so it comes while that is short.
        await asyncio.sleep(context.settings.ack_wait / 3 if last_id else _SECONDS_WHILE_EMPTY)


async def _id_at(jetstream: JetStreamContext, sequence: int) -> str | None:
    try:
        message = await jetstream.get_msg(EVENTS, max(sequence, 1))
    except NotFoundError:
        return None
    return (message.headers or {}).get("Nats-Msg-Id")


async def _refill(context: Context, outbox: Outbox, sequence: int, cursors: dict[str, int]) -> None:
    """The stream is known to be whole up to this sequence number, and so up to these cursors."""
    jetstream, pool = context.nats.jetstream(), context.db.pool
    epoch = await pool.fetchval("SELECT epoch FROM installation")
    # Up to the heads, since the publisher saves its cursors late. The broker drops what both send.
    heads = await pool.fetch("SELECT tenant, position FROM heads")
    held: dict[str, list[range]] = defaultdict(list)
    async for _, _, event in replay(jetstream, EVENTS, after=sequence):
        if event["id"].startswith(f"{epoch}."):
            spans, position = held[event["tenant"]], int(event["position"])
            start = spans.pop().start if spans and spans[-1].stop == position else position
            spans.append(range(start, position + 1))

    max_age = (await jetstream.stream_info(EVENTS)).config.max_age
    cutoff = datetime.now(UTC) - timedelta(seconds=max_age) if max_age else None
    for tenant, head in heads:
        after = await pool.fetchval(_TOO_OLD, tenant, cursors.get(tenant, 0), cutoff)
        for gap in gaps(range(after + 1, head + 1), held[tenant]):
            for start in gap[::_PAGE]:
                rows = await pool.fetch(_BETWEEN, tenant, start, min(start + _PAGE, gap.stop))
                await outbox.publish([Committed._make(row).event_message() for row in rows])


def gaps(wanted: range, held: Iterable[range]) -> Iterator[range]:
    start = wanted.start
    for span in sorted(held, key=lambda span: span.start):
        yield range(start, min(span.start, wanted.stop))
        start = max(start, span.stop)
    yield range(start, wanted.stop)
