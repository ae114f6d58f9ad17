"""What each row of a table asks for: records to store, a lead to start, or nothing, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from pydantic import ValidationError

from dealwright.contracts.records import Record
from dealwright.contracts.requests import Request
from dealwright.gateway.files import statuses
from dealwright.gateway.files.repeats import RecentPrices, one_row_a_deal
from dealwright.gateway.files.rows import TypedRow, typed_rows
from dealwright.gateway.files.shapes import SHAPES, full_name, opt_outs
from dealwright.gateway.files.table import FileTable
from dealwright.gateway.submissions import MAX_PROPERTIES, Lead

_LEAD_PROPERTIES = ("phone", "industry", "employees", "country", "lead_source", "lead_title")


@dataclass
class RowReading:
    line: int
    warnings: list[str]
    records: list[Record] = field(default_factory=list)
    """A refused or skipped row can still hold an opt-out."""
    lead: Request | None = None
    refused: str | None = None
    skipped: str | None = None


def as_records(table: FileTable) -> Iterator[RowReading]:
    kind, prices, rows = table.layout.kind, RecentPrices(), typed_rows(table)
    if kind == "deals":
        rows = one_row_a_deal(rows)
    for row in rows:
        reading = _first_checks(row, kind)
        if not (reading.refused or reading.skipped):
            _add_records(reading, row, kind, prices)
        yield reading


def as_leads(table: FileTable, *, everyone: bool) -> Iterator[RowReading]:
    for row in typed_rows(table):
        reading = _first_checks(row, "leads")
        if not (reading.refused or reading.skipped):
            _add_lead(reading, row, everyone)
        yield reading


def _add_records(reading: RowReading, row: TypedRow, kind: str, prices: RecentPrices) -> None:
    if kind in SHAPES:
        try:
            stated = list(SHAPES[kind](row))
            prices.check(stated, reading.line)
            reading.records = stated + reading.records
        except ValueError as error:
            reading.refused = _cause(error)
    elif kind == "leads" and not reading.records:
        reading.skipped = "a lead; `dealwright leads` starts these"
    elif not row.values.get("email"):
        reading.refused = _no_address(row)
    elif not reading.records:
        reading.skipped = "has not opted out"


def _add_lead(reading: RowReading, row: TypedRow, everyone: bool) -> None:
    if reading.records:  # So far these can only be opt-outs.
        reading.skipped = "opted out"
    elif not everyone and (reason := _why_not_new(row)):
        reading.skipped = reason
    elif not row.values.get("email"):
        reading.refused = _no_address(row)
    else:
        try:
            reading.lead = _lead(row).request()
        except ValidationError as error:
            reading.refused = _cause(error)


def _first_checks(row: TypedRow, kind: str) -> RowReading:
    reading = RowReading(row.source.line, row.warnings, skipped=row.skipped)
    reading.records += opt_outs(row, kind)
    if row.faults:
        reading.refused = "; ".join(row.faults)
    elif row.values.get("deleted"):
        reading.skipped = "deleted in the CRM"
    return reading


def _no_address(row: TypedRow) -> str:
    return "; ".join(row.warnings) or "has no email address"


def _why_not_new(row: TypedRow) -> str | None:
    values = row.values
    if values.get("converted") or statuses.meaning(values.get("lifecycle"), statuses.LIFECYCLE):
        return "converted"
    status = statuses.meaning(values.get("status"), statuses.LEAD)
    if status and status != "new":
        return status
    return "already contacted" if values.get("last_contacted") else None


def _lead(row: TypedRow) -> Lead:
    values = row.values
    known = {name: str(values[name]) for name in _LEAD_PROPERTIES if values.get(name) is not None}
    if values.get("domains"):
        known["website"] = values["domains"][0]
    if values.get("technologies"):
        known["technologies"] = ", ".join(values["technologies"])
    properties = known | {name: text for name, text in row.properties.items() if name not in known}
    if len(properties) > MAX_PROPERTIES:
        row.warnings.append(f"only its first {MAX_PROPERTIES} other columns are kept")
    fields = {name: values.get(name) for name in ("company", "title", "message")}
    fields |= {"email": values["email"][0], "name": full_name(values)}
    return Lead.model_validate(dict(islice(properties.items(), MAX_PROPERTIES)) | fields)


def _cause(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    causes = []
    for detail in error.errors():
        where = " ".join(str(part) for part in detail["loc"]).replace("_", " ")
        message = detail["msg"].removeprefix("Value error, ")
        if detail["input"] is None or detail["type"] == "missing":
            causes.append(f"has no {where}")
        elif where:
            causes.append(f'{where}: "{str(detail["input"])[:60]}": {message}')
        else:
            causes.append(message)
    return "; ".join(causes)
