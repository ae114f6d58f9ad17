"""The runs of a thread, and what a new run in it takes over from them."""

import asyncio

from dealwright.contracts.problems import Forbidden
from dealwright.contracts.requests import Request
from dealwright.contracts.run import Run
from dealwright.runtime.context import Context

MAX_EARLIER = 5
_LATER_RUNS = """
    SELECT stream FROM streams WHERE tenant = $1 AND thread = $2 AND thread <> stream
    ORDER BY created_at
"""


async def thread_runs(context: Context, tenant: str, thread: str) -> list[Run]:
    """Oldest first. A thread has the id of its first run."""
    first = await context.runs.load(tenant, thread)
    if first.thread != first.id:
        first = await context.runs.load(tenant, first.thread)
    async with context.db.transaction(tenant) as connection:
        later = await connection.fetch(_LATER_RUNS, tenant, first.id)
    return [first, *await asyncio.gather(*(context.runs.load(tenant, id) for (id,) in later))]


def continuing(runs: list[Run], request: Request) -> Request:
    """The request as the thread's next: it keeps the account, and answers an open question."""
    last = runs[-1]
    if request.email != last.request.email:
        raise Forbidden(f"Thread {last.thread} belongs to another address.")
    earlier = (*last.request.earlier, last.request.message) if last.questions else ()
    kept = {
        name: getattr(request, name) or getattr(last.request, name)
        for name in ("name", "company", "account")
    }
    return request.model_copy(update=kept | {"earlier": earlier[-MAX_EARLIER:]})
