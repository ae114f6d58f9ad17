"""How a file was understood, and what became of every row."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field

from dealwright.gateway.files.layout import kinds
from dealwright.gateway.files.readings import RowReading
from dealwright.gateway.files.table import FileTable

MAX_REMARKS = 1000

RowOutcome = Literal["created", "updated", "unchanged", "started", "skipped", "refused"]


class RowResult(NamedTuple):
    outcome: RowOutcome
    reason: str = ""


class Remark(BaseModel):
    line: int
    level: Literal["refused", "skipped", "warning"]
    reason: str


class FileReport(BaseModel):
    file: str
    kind: str
    format: str
    dry_run: bool
    header_line: int
    columns: dict[str, str] = Field(
        description="From each header that was recognised to its field."
    )
    properties: list[str] = Field(description="The other headers, whose values are kept as text.")
    unused: list[str] = Field(description="The other headers, for a kind that keeps none.")
    other_sheets: list[str] = Field(description="Worksheets that were not read.")
    rows: int = Field(description="All below the header. The outcomes add up to this.")
    outcomes: dict[RowOutcome, int] = Field(default_factory=dict)
    skipped: dict[str, int] = Field(default_factory=dict, description="How many, for each reason.")
    opt_outs: int = Field(default=0, description="Addresses that are new to the suppression list.")
    runs: list[str] = Field(default_factory=list, description="Started now, or by an earlier try.")
    remarks: list[Remark] = Field(default_factory=list, description="A stream gives them all.")
    more_remarks: int = 0

    @classmethod
    def on(cls, table: FileTable, *, dry_run: bool) -> Self:
        layout = table.layout
        columns = sorted(layout.columns, key=lambda column: column.index)
        others, kept = list(layout.unknown.values()), kinds()[layout.kind].keeps_other_columns
        return cls(
            file=table.name,
            kind=layout.kind,
            format=table.sheet.format,
            dry_run=dry_run,
            header_line=table.header_line,
            columns={column.header: column.field for column in columns},
            properties=others if kept else [],
            unused=[] if kept else others,
            other_sheets=table.other_sheets,
            rows=table.size,
        )

    @property
    def done(self) -> int:
        return sum(self.outcomes.values())

    def count(self, readings: list[RowReading], results: Iterable[RowResult]) -> list[Remark]:
        """Adds some rows to the totals, and returns the remarks on them."""
        remarks = []
        for row, (outcome, reason) in zip(readings, results, strict=True):
            self.outcomes[outcome] = self.outcomes.get(outcome, 0) + 1
            if outcome == "skipped":
                self.skipped[reason] = self.skipped.get(reason, 0) + 1
            if outcome in ("skipped", "refused"):
                remarks.append(Remark(line=row.line, level=outcome, reason=reason))
            else:
                remarks += [Remark(line=row.line, level="warning", reason=w) for w in row.warnings]
        return remarks

    def keep(self, remarks: list[Remark]) -> None:
        """Keeps up to `MAX_REMARKS` of them, refusals before any others."""
        ranked = sorted(self.remarks + remarks, key=lambda remark: remark.level != "refused")
        self.remarks = sorted(ranked[:MAX_REMARKS], key=lambda remark: remark.line)
        self.more_remarks += len(ranked[MAX_REMARKS:])


class FileProgress(BaseModel):
    """A line of a streamed answer. The last has the report, or the problem that ended the work."""

    done: int
    rows: int
    remarks: list[Remark] = Field(default_factory=list)
    report: FileReport | None = None
    problem: str | None = None
