"""A page of a caller's tasks, the most recently changed first."""

import asyncio
from datetime import UTC

from a2a.types import ListTasksRequest, ListTasksResponse, Task
from a2a.utils.errors import InvalidParamsError
from a2a.utils.task import (
    ListTasksCursor,
    apply_history_length,
    decode_list_tasks_cursor,
    encode_list_tasks_cursor,
    validate_history_length,
    validate_page_size,
)
from asyncpg import Record

from dealwright.gateway.a2a.showing import state_of, task_of
from dealwright.runtime.http import Caller

MAX_LISTED = 1000
_PAGE = 50
_TASKS = f"""
    SELECT thread, runs, (extract(epoch FROM changed) * 1000000)::bigint * 1000 AS changed_ns
    FROM (
        SELECT s.thread, array_agg(s.stream ORDER BY e.position) AS runs,
               (array_agg(s.updated_at ORDER BY e.position DESC))[1] AS changed
        FROM events e JOIN streams s USING (tenant, stream)
        WHERE e.tenant = $1 AND e.actor = $2
          AND e.version = 1 AND e.data -> 'source' ->> 'kind' = 'a2a'
          AND e.data -> 'source' ->> 'account' IS NOT DISTINCT FROM $3
          AND $4 IN ('', coalesce(nullif(e.data -> 'source' ->> 'context_id', ''), s.thread))
        GROUP BY s.thread
    ) tasks
    WHERE changed >= $5 ORDER BY changed DESC, thread DESC LIMIT {MAX_LISTED}
"""


async def list_tasks(caller: Caller, wanted: ListTasksRequest) -> ListTasksResponse:
    size = wanted.page_size if wanted.HasField("page_size") else _PAGE
    validate_page_size(size)
    validate_history_length(wanted)
    cursor = decode_list_tasks_cursor(wanted.page_token)
    if wanted.page_token and not cursor:
        raise InvalidParamsError("The page token is not one that a list gave.")

    rows = await _matching(caller, wanted)
    left = [row for row in rows if not cursor or _cursor_at(row).sort_key() < cursor.sort_key()]
    tasks = await asyncio.gather(*(_task(caller, row) for row in left[:size]))
    return ListTasksResponse(
        tasks=[apply_history_length(task, wanted) for task in tasks],
        next_page_token=encode_list_tasks_cursor(_cursor_at(left[size - 1])) if left[size:] else "",
        page_size=size,
        total_size=len(rows),
    )


async def _matching(caller: Caller, wanted: ListTasksRequest) -> list[Record]:
    context, who = caller.context, caller.who
    if "\0" in wanted.context_id:
        return []
    since = wanted.status_timestamp_after.ToDatetime(UTC)
    rows = await context.db.fetch(
        who.tenant, _TASKS, who.tenant, who.user, who.account, wanted.context_id, since
    )
    if not wanted.status:
        return rows
    last = await asyncio.gather(*(context.runs.load(who.tenant, row["runs"][-1]) for row in rows))
    return [row for row, run in zip(rows, last, strict=True) if state_of(run) == wanted.status]


async def _task(caller: Caller, row: Record) -> Task:
    return task_of([await caller.context.runs.load(caller.who.tenant, id) for id in row["runs"]])


def _cursor_at(row: Record) -> ListTasksCursor:
    return ListTasksCursor(row["changed_ns"], row["thread"])
