"""Files and records through the API. A file is the request's whole body."""

from collections.abc import AsyncIterator
from tempfile import NamedTemporaryFile
from typing import IO, Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from dealwright.contracts.problems import Invalid, Problem, TooLarge
from dealwright.contracts.record_commands import MAX_BATCH_RECORDS, AnyRecord, RecordsStored
from dealwright.contracts.records import Name
from dealwright.gateway.callers import Manager
from dealwright.gateway.files.jobs import import_records, in_reader_thread, start_leads
from dealwright.gateway.files.notation import DateOrder, DecimalMark
from dealwright.gateway.files.report import FileProgress, FileReport, Remark
from dealwright.gateway.files.storing import storing
from dealwright.gateway.files.table import Hints, survey
from dealwright.runtime.bodies import allow_body

MAX_FILE_BYTES = 100_000_000
MAX_LEAD_ROWS = 50_000
STREAM = "application/x-ndjson"

router = APIRouter(prefix="/v1", tags=["files"])

_FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": f"CSV or xlsx. With `Accept: {STREAM}` the answer is lines of progress.",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class FileOptions(BaseModel):
    name: Name = Field(default="upload", description="Recorded as each record's source.")
    dry_run: bool = False
    map: list[Annotated[str, Field(pattern="=")]] = Field(default=[], description="HEADER=FIELD")
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: Name | None = None
    sheet: Name | None = None

    def hints(self, kind: str | None) -> Hints:
        pairs = (entry.rpartition("=") for entry in self.map)
        mapping = {header: field.strip() for header, _, field in pairs}
        return Hints(kind, mapping, self.dates, self.decimal, self.encoding, self.sheet)


class ImportOptions(FileOptions):
    kind: Name | None = None


class LeadOptions(FileOptions):
    all: bool = Field(default=False, description="Also the closed, converted and contacted.")


class Records(BaseModel):
    records: list[AnyRecord] = Field(max_length=MAX_BATCH_RECORDS)
    dry_run: bool = False


async def _upload(request: Request, _: Manager) -> AsyncIterator[IO[bytes]]:
    """The body, on disk until the answer has been sent."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Problem("Send the file as the whole body (curl --data-binary), not as a form.", 415)
    allow_body(request, MAX_FILE_BYTES)
    with NamedTemporaryFile(prefix="dealwright-upload-") as file:
        try:
            async for chunk in request.stream():
                file.write(chunk)
        except ClientDisconnect:
            raise Invalid("The upload broke off.") from None
        file.flush()
        yield file


Upload = Annotated[IO[bytes], Depends(_upload)]


@router.post("/imports", response_model=FileReport, openapi_extra=_FILE_BODY)
async def import_file(
    request: Request, caller: Manager, file: Upload, options: Annotated[ImportOptions, Query()]
) -> FileReport | StreamingResponse:
    """Store a CRM export, a price list, stock or a do-not-contact list. Starts no run."""
    table = await in_reader_thread(lambda: survey(file, options.name, options.hints(options.kind)))
    report = FileReport.on(table, dry_run=options.dry_run)
    return await _answer(request, report, import_records(caller, table, report))


@router.post("/lead-files", response_model=FileReport, openapi_extra=_FILE_BODY)
async def start_leads_from_file(
    request: Request, caller: Manager, file: Upload, options: Annotated[LeadOptions, Query()]
) -> FileReport | StreamingResponse:
    """Start a run for each new lead in a file. Every such run waits for a review."""
    table = await in_reader_thread(lambda: survey(file, options.name, options.hints("leads")))
    if table.size > MAX_LEAD_ROWS:
        raise TooLarge(f"The file has {table.size:,} rows; leads take {MAX_LEAD_ROWS:,}. Split it.")
    report = FileReport.on(table, dry_run=options.dry_run)
    return await _answer(request, report, start_leads(caller, table, report, everyone=options.all))


@router.post("/records")
async def put_records(body: Records, caller: Manager) -> RecordsStored:
    """Create or update accounts, contacts, deals, products, prices, stock and the like."""
    with storing(caller, dry_run=body.dry_run) as store:
        return RecordsStored(results=tuple(await store.put(body.records)))


async def _answer(
    request: Request, report: FileReport, job: AsyncIterator[list[Remark]]
) -> FileReport | StreamingResponse:
    if STREAM in request.headers.get("accept", ""):
        lines = (f"{p.model_dump_json(exclude_none=True)}\n" async for p in _progress(report, job))
        return StreamingResponse(lines, media_type=STREAM)
    try:
        async for remarks in job:
            report.keep(remarks)
    except Problem as problem:
        raise Problem(_stopped(report, problem), problem.status) from None
    return report


async def _progress(
    report: FileReport, job: AsyncIterator[list[Remark]]
) -> AsyncIterator[FileProgress]:
    yield FileProgress(done=0, rows=report.rows)
    try:
        async for remarks in job:
            yield FileProgress(done=report.done, rows=report.rows, remarks=remarks)
    except Problem as problem:
        yield FileProgress(done=report.done, rows=report.rows, problem=_stopped(report, problem))
    else:
        yield FileProgress(done=report.done, rows=report.rows, report=report)


def _stopped(report: FileReport, problem: Problem) -> str:
    return (
        f"Stopped after {report.done:,} of {report.rows:,} rows, and sending the file again "
        f"duplicates nothing. {problem.detail}"
    )
