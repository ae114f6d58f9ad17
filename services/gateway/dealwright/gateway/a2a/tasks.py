"""A caller's tasks. Each is a thread, seen as the runs in it that this caller began."""

from a2a.types import Message
from a2a.utils.errors import (
    InvalidParamsError,
    TaskNotCancelableError,
    TaskNotFoundError,
    UnsupportedOperationError,
)

from dealwright.contracts.lifecycle import RunCancelled
from dealwright.contracts.problems import NotFound
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.gateway.a2a import messages
from dealwright.gateway.a2a.showing import ASKING, CANCELED, OPEN, context_id_of, state_of
from dealwright.gateway.rates import count_submission
from dealwright.gateway.threads import thread_runs
from dealwright.runtime.admission import start_run
from dealwright.runtime.guards import Guards, KeyClaim, Refused
from dealwright.runtime.http import Caller

MAX_TURNS = 20


async def own_runs(caller: Caller, task: str) -> list[Run]:
    """Another caller's task cannot be told from one that does not exist."""
    who = caller.who
    try:
        thread = await thread_runs(caller.context, who.tenant, task)
    except NotFound:
        raise TaskNotFoundError from None
    mine = ("a2a", who.user, who.account)
    runs = [r for r in thread if (r.source.kind, r.source.submitted_by, r.source.account) == mine]
    if not runs or runs[0].id != task:
        raise TaskNotFoundError
    return runs


async def receive(caller: Caller, message: Message) -> str:
    """Stores the message, unless it was stored before, and gives its task's id."""
    await count_submission(caller)
    messages.check(message)
    if message.task_id:
        await _answer(caller, message)
        return message.task_id
    who = caller.who
    key = "\0".join(["a2a", who.user, who.account or "", message.message_id])
    event = messages.opening(message, who)
    return (await start_run(caller.context, who.tenant, event, actor=who.user, key=key)).run.id


async def _answer(caller: Caller, message: Message) -> None:
    who, runs = caller.who, await own_runs(caller, message.task_id)
    if message.context_id not in ("", context_id_of(runs[0])):
        raise InvalidParamsError("The task belongs to another context.")
    if any(run.source.message_id == message.message_id for run in runs[1:]):
        return
    question = runs[-1]
    if state_of(question) != ASKING:
        raise UnsupportedOperationError("The task has no open question. Start a new task.")
    if len(runs) >= MAX_TURNS:
        raise UnsupportedOperationError(f"A task takes {MAX_TURNS} messages. Start a new task.")
    try:
        # Keyed by the question, so of two answers that race only one starts a run.
        run, _ = await start_run(
            caller.context,
            who.tenant,
            messages.answer(message, who, runs),
            actor=who.user,
            key=f"a2a answer\0{question.id}",
            absent=(_cancelled(question),),
        )
    except Refused:
        raise UnsupportedOperationError("The task was cancelled.") from None
    if run.source.message_id != message.message_id:
        raise UnsupportedOperationError("Another message has just answered the question.")


async def cancel(caller: Caller, task: str) -> list[Run]:
    """Goes round again if an answer started a run just before the question was cancelled."""
    who = caller.who
    runs = await own_runs(caller, task)
    while state_of(runs[-1]) != CANCELED:
        guards = Guards(claims=(KeyClaim(_cancelled(runs[-1])),))
        await caller.context.runs.update(
            who.tenant, runs[-1].id, _cancelling, actor=who.user, guards=guards
        )
        runs = await own_runs(caller, task)
    return runs


def _cancelling(run: Run, _: Tenant) -> list[RunCancelled]:
    if state_of(run) == CANCELED:
        return []
    if state_of(run) not in OPEN:
        raise TaskNotCancelableError("The task has ended.")
    if run.lease_until or (run.committed and run.clearance) or run.outcome == "unknown":
        raise TaskNotCancelableError("The answer is on its way, and cannot be recalled.")
    if run.objection:
        raise TaskNotCancelableError("A person has to close this task.")
    return [RunCancelled(note="The caller cancelled its task.")]


def _cancelled(run: Run) -> str:
    """The claim that a cancellation takes, after which the run's question takes no answer."""
    return f"cancelled:{run.id}"
