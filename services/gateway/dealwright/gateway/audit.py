"""The audit trail: who decided what, and why. It is read from the log a page at a time."""

import asyncio
import csv
import io
from collections.abc import AsyncIterator, Iterable
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import AwareDatetime

from dealwright.contracts.audit import AUDITED, AuditEntry, entry
from dealwright.contracts.problems import Invalid
from dealwright.gateway.callers import Manager
from dealwright.runtime.context import Context

router = APIRouter(prefix="/v1", tags=["operations"])

PAGE = 200
_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson"}
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NEXT = """
    SELECT position, stream, version FROM events
    WHERE tenant = $1 AND position > $2 AND type LIKE ANY ($3)
      AND time >= coalesce($4::timestamptz, '-infinity') AND time < coalesce($5::timestamptz, now())
    ORDER BY position LIMIT $6
"""


@router.get(
    "/audit",
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
async def export_audit_trail(
    caller: Manager,
    format: Literal["csv", "jsonl"] = "csv",
    since: AwareDatetime | None = None,
    until: AwareDatetime | None = None,
) -> StreamingResponse:
    """Oldest first, from `since` up to but not including `until`."""
    if since and until and since >= until:
        raise Invalid(f"`since` ({since}) must be before `until` ({until}).")
    tenant = await caller.context.tenants.get(caller.who.tenant)
    pages = _pages(caller.context, tenant.id, since, until)
    body = _as_csv(pages) if format == "csv" else _as_json_lines(pages)
    return StreamingResponse(body, media_type=_MEDIA_TYPES[format])


async def _pages(
    context: Context, tenant: str, since: AwareDatetime | None, until: AwareDatetime | None
) -> AsyncIterator[list[AuditEntry]]:
    after, types = 0, [f"{event.NAME}.v%" for event in AUDITED]
    while True:
        rows = await context.db.fetch(tenant, _NEXT, tenant, after, types, since, until, PAGE)
        streams = list({row["stream"] for row in rows})
        loaded = await asyncio.gather(*(context.log.load(tenant, each) for each in streams))
        logs = dict(zip(streams, loaded, strict=True))
        yield [entry(logs[stream][:version]) for _, stream, version in rows]
        if len(rows) < PAGE:
            return
        after = rows[-1]["position"]


async def _as_json_lines(pages: AsyncIterator[list[AuditEntry]]) -> AsyncIterator[str]:
    async for page in pages:
        yield "".join(f"{each.model_dump_json()}\n" for each in page)


async def _as_csv(pages: AsyncIterator[list[AuditEntry]]) -> AsyncIterator[str]:
    # Without the mark, Excel does not read UTF-8.
    yield "\ufeff" + _lines([AuditEntry.model_fields])
    async for page in pages:
        yield _lines(map(_cell, each.model_dump(mode="json").values()) for each in page)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted throughout, since where a spreadsheet splits on semicolons, one would begin a cell.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "\n".join(value)
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA):
        return f"'{value}"  # A spreadsheet would run it.
    return value
