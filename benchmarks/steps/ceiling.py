"""The most that these servers allow: the same seven appends, with bare nats-py and asyncpg.

Each append is batched and durable, and each step is a JetStream message that is acknowledged.
There is no validation, fold, dispatcher, event stream or view.
"""

import asyncio
import json
import os
from datetime import UTC, datetime
from itertools import count
from typing import Any

import asyncpg
import nats
import uvloop
from nats.aio.msg import Msg
from nats.js.api import RetentionPolicy

from benchmarks.contest import compete
from benchmarks.steps import PAYLOAD, STEPS
from dealwright.runtime.batching import Batcher

_SET_UP = """
    INSERT INTO heads (tenant) VALUES ('bench');
    INSERT INTO writers VALUES (current_user, 'step')
"""
_PERSONAL = json.dumps({"text": PAYLOAD})


def _item(run: str, version: int) -> tuple[Any, ...]:
    """The SQL type `append_item`."""
    event = "step", "{}", _PERSONAL, str(version), None, None
    state = run, "working" if version < STEPS else "done", "live", None, None, None
    unguarded = [None] * 6
    written = datetime.now(UTC), "bench", None, None, [event]
    return "bench", run, version, *written, *state, *unguarded


async def main() -> None:
    db = await asyncpg.connect(os.environ["DEALWRIGHT_DATABASE_URL"])
    await db.execute(_SET_UP)
    broker = await nats.connect(os.environ["DEALWRIGHT_NATS_URL"])
    jetstream = broker.jetstream()
    await jetstream.add_stream(name="work", subjects=["work"], retention=RetentionPolicy.WORK_QUEUE)
    finished: dict[str, asyncio.Future[None]] = {}

    async def take_steps(steps: list[tuple[str, int, Msg | None]]) -> list[asyncpg.Record]:
        items = [_item(run, version) for run, version, _ in steps]
        results = await db.fetch("SELECT * FROM append($1)", items)
        assert not any(result["refusal"] for result in results)
        for run, version, message in steps:
            if version < STEPS:
                await broker.publish("work", f"{run} {version + 1}".encode())
            else:
                finished.pop(run).set_result(None)
            if message:
                await message.ack()
        return results

    take_step, numbers = Batcher(take_steps), count()

    async def receive(message: Msg) -> None:
        run, version = message.data.decode().split()
        take_step((run, int(version), message))

    async def one_run() -> None:
        run = f"{next(numbers):016}"
        done = finished[run] = asyncio.Future()
        await take_step((run, 0, None))
        await done

    await jetstream.subscribe("work", durable="steps", cb=receive, manual_ack=True)
    await compete(one_run)


if __name__ == "__main__":
    uvloop.run(main())
