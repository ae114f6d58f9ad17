"""The runs of a thread, and what a new run in it takes over from them."""

import asyncio

from dealwright.contracts.event import Event
from dealwright.contracts.lifecycle import RunCancelled
from dealwright.contracts.problems import Forbidden, NotFound
from dealwright.contracts.requests import Request
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.threads import ThreadAnswered, replied
from dealwright.runtime.admission import keyed_id
from dealwright.runtime.claims import claim_once
from dealwright.runtime.context import Context

MAX_RUNS = 200
MAX_EARLIER = 5
_LATER_RUNS = """
    SELECT stream FROM streams WHERE tenant = $1 AND thread = $2 AND thread <> stream
    ORDER BY created_at
"""


async def started_by(context: Context, tenant: str, key: str) -> Run | None:
    try:
        return await context.runs.load(tenant, keyed_id(context, tenant, key))
    except NotFound:
        return None


async def thread_runs(context: Context, tenant: str, thread: str) -> list[Run]:
    """Oldest first. A thread has the id of its first run."""
    first = await context.runs.load(tenant, thread)
    if first.thread != first.id:
        first = await context.runs.load(tenant, first.thread)
    later = await context.db.fetch(tenant, _LATER_RUNS, tenant, first.id)
    return [first, *await asyncio.gather(*(context.runs.load(tenant, id) for (id,) in later))]


def is_full(runs: list[Run]) -> bool:
    """Whatever joins a thread loads all of it, so its length has a limit."""
    return len(runs) >= MAX_RUNS


def last_request(runs: list[Run]) -> Run:
    """Leaves out replies that went to the inbox, which anyone who saw the mail may have sent."""
    return next((run for run in reversed(runs) if run.traits.needs_agents), runs[0])


def continuing(runs: list[Run], request: Request) -> Request:
    """The request as the thread's next: it keeps the account, and answers an open question."""
    last = last_request(runs)
    if request.email != last.request.email:
        raise Forbidden(f"Thread {last.thread} belongs to another address.")
    earlier = (*last.request.earlier, last.request.message) if last.questions else ()
    kept = {
        name: getattr(request, name) or getattr(last.request, name)
        for name in ("name", "company", "account")
    }
    return request.model_copy(update=kept | {"earlier": earlier[-MAX_EARLIER:]})


async def stop_follow_ups(context: Context, tenant: str, thread: str, actor: str) -> list[Run]:
    """Cancels the open follow-ups and prevents new ones. Returns the thread's runs."""
    # The claim comes first, so no follow-up can start after the open ones are looked for.
    await claim_once(context.log, tenant, replied(thread), ThreadAnswered(thread=thread), actor)
    runs = await thread_runs(context, tenant, thread)
    for run in runs:
        if run.traits.is_follow_up and not run.outcome:
            await context.runs.update(tenant, run.id, _cancel_unless_being_sent, actor=actor)
    return runs


def _cancel_unless_being_sent(run: Run, _: Tenant) -> list[Event]:
    if run.outcome or run.lease_until:
        return []
    return [RunCancelled(note="The person replied before the follow-up left.")]
