"""Endless tasks that really end when they are told to.

One `cancel()` can be lost: nats-py catches it while it flushes, and Python 3.11's `wait_for` drops
one that comes together with the result. A plain task group then waits for that task for ever, with
all its other tasks dead.
"""

import asyncio
from collections.abc import Collection, Coroutine
from typing import Any, TypeVar

_SECONDS_TO_OBEY = 1

Result = TypeVar("Result")


class Duties(asyncio.TaskGroup):
    def create_task(  # type: ignore[override]
        self, coro: Coroutine[Any, Any, Result], **options: Any
    ) -> asyncio.Task[Result]:
        return super().create_task(_watched(coro), **options)


async def end(tasks: Collection[asyncio.Task[Any]]) -> None:
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=_SECONDS_TO_OBEY)


async def _watched(work: Coroutine[Any, Any, Result]) -> Result:
    task = asyncio.create_task(work)
    try:
        return await asyncio.shield(task)
    finally:
        await end([task])
