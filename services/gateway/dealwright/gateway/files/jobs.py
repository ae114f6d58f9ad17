"""Works through a table a few rows at a time, storing records or starting leads."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from dealwright.contracts.record_commands import RecordResult
from dealwright.contracts.records import OptOut
from dealwright.contracts.requests import LeadReceived, Source
from dealwright.gateway.files.readings import RowReading, as_leads, as_records
from dealwright.gateway.files.report import FileReport, Remark, RowResult
from dealwright.gateway.files.storing import Store, storing
from dealwright.gateway.files.table import FileTable
from dealwright.runtime.admission import keyed_id, start_run
from dealwright.runtime.http import Caller

ROWS_AT_A_TIME = 250
# However many files arrive, only two threads compete with the event loop that takes live leads.
_READERS = ThreadPoolExecutor(2, thread_name_prefix="files")

Result = TypeVar("Result")


async def in_reader_thread(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_READERS, work)


async def import_records(
    caller: Caller, table: FileTable, report: FileReport
) -> AsyncIterator[list[Remark]]:
    with storing(caller, dry_run=report.dry_run) as store:
        async for readings in _in_portions(as_records(table)):
            results = await _put(store, readings, report)
            yield report.count(readings, map(_row_result, readings, results))


async def start_leads(
    caller: Caller, table: FileTable, report: FileReport, *, everyone: bool
) -> AsyncIterator[list[Remark]]:
    context, who = caller.context, caller.who
    seen: set[str] = set()

    async def start(reading: RowReading) -> RowResult:
        if reading.lead is None:
            return _row_result(reading, [])
        # The same words from the same address are one lead, whichever file or line they are on.
        key = f"file\0{reading.lead.email}\0{reading.lead.message}"
        run = keyed_id(context, who.tenant, key)
        if run in seen:
            return RowResult("skipped", "repeats an earlier row")
        seen.add(run)
        report.runs.append(run)
        if report.dry_run:
            new = not await context.log.load(who.tenant, run)
        else:
            event = LeadReceived(request=reading.lead, source=Source(kind="file"))
            _, new = await start_run(context, who.tenant, event, actor=who.user, key=key)
        return RowResult("started") if new else RowResult("skipped", "started before")

    with storing(caller, dry_run=report.dry_run) as store:
        async for readings in _in_portions(as_leads(table, everyone=everyone)):
            await _put(store, readings, report)
            yield report.count(readings, await asyncio.gather(*map(start, readings)))


async def _in_portions(readings: Iterator[RowReading]) -> AsyncIterator[list[RowReading]]:
    while portion := await in_reader_thread(lambda: list(islice(readings, ROWS_AT_A_TIME))):
        yield portion


async def _put(
    store: Store, readings: list[RowReading], report: FileReport
) -> list[list[RecordResult]]:
    """The results of each row's records."""
    records = [record for reading in readings for record in reading.records]
    results = await store.put(records)
    for record, result in zip(records, results, strict=True):
        if isinstance(record, OptOut) and result.outcome == "created":
            report.opt_outs += 1
    remaining = iter(results)
    return [list(islice(remaining, len(reading.records))) for reading in readings]


def _row_result(reading: RowReading, results: list[RecordResult]) -> RowResult:
    if reading.refused:
        return RowResult("refused", reading.refused)
    if reading.skipped:
        return RowResult("skipped", reading.skipped)
    if causes := [result.cause or "" for result in results if result.outcome == "refused"]:
        return RowResult("refused", "; ".join(causes))
    # The first record is the row's subject. A new price for a known product only updates it.
    if results[0].outcome == "created":
        return RowResult("created")
    changed = any(result.outcome != "unchanged" for result in results)
    return RowResult("updated" if changed else "unchanged")
