"""The table inside a file: where it starts and ends, and how each column writes its values.

This is the first of two passes. It keeps only counts, and it meets whatever makes the file
unreadable, so such a file is refused before any of its rows is stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from dealwright.gateway.files import identifiers
from dealwright.gateway.files.cells import Style
from dealwright.gateway.files.evidence import ColumnEvidence
from dealwright.gateway.files.layout import Layout, check_mapping, kinds, recognise
from dealwright.gateway.files.notation import DateOrder, DecimalMark
from dealwright.gateway.files.sheets import Sheet, UnreadableFile, sheets_of

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1000
MAX_ROWS_ABOVE_HEADER = 30


@dataclass(frozen=True)
class Hints:
    """What a user can say about a file where the file itself does not."""

    kind: str | None = None
    map: Mapping[str, str] = field(default_factory=dict)
    """From header to field."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class FileTable:
    name: str
    sheet: Sheet
    other_sheets: list[str]
    layout: Layout
    header_line: int
    last_full_line: int
    """The last with more than one cell. Below it, whatever follows an empty row is a footer."""
    size: int
    styles: Mapping[int, Style]


def survey(file: IO[bytes], name: str, hints: Hints) -> FileTable:
    if hints.kind and hints.kind not in kinds():
        raise UnreadableFile(f'"{hints.kind}" is no kind of file; use one of {", ".join(kinds())}')
    sheets = sheets_of(file, hints.encoding)
    titles = [sheet.title for sheet in sheets if sheet.title]
    if hints.sheet and hints.sheet not in titles:
        raise UnreadableFile(f'no sheet is called "{hints.sheet}"; it has {titles or "none"}')
    sheet, header_line, layout = _find_header(
        [sheet for sheet in sheets if hints.sheet in (None, sheet.title)], name, hints
    )
    if not hints.kind and (kind := _kind_by_salesforce_id(sheet, header_line, layout)):
        layout = recognise(layout.headers, name, kind, hints.map) or layout
    check_mapping(layout, hints.map)
    evidence, size, last_full_line = ColumnEvidence(layout), 0, header_line
    for size, row in enumerate(sheet.below(header_line), 1):
        if size > MAX_ROWS:
            raise UnreadableFile(f"over {MAX_ROWS:,} rows; split it")
        if sum(map(bool, row.cells)) > 1:
            last_full_line = row.line
        evidence.add(row.cells)
    _refuse_mixed_price_books(sheet, header_line, layout)
    others = [title for title in titles if title != sheet.title]
    styles = evidence.styles(hints.dates, hints.decimal)
    return FileTable(name, sheet, others, layout, header_line, last_full_line, size, styles)


def _kind_by_salesforce_id(sheet: Sheet, header_line: int, layout: Layout) -> str | None:
    """Salesforce's campaigns and contracts have the same headers as accounts, but other ids."""
    cells = next((row.cells for row in sheet.below(header_line)), [])
    first = dict(zip(map(str.lower, layout.headers), cells, strict=False))
    found = identifiers.salesforce_object(first.get("id", ""))
    if not (found and kinds()[layout.kind].salesforce_ids):
        return None
    for name, kind in kinds().items():
        if found.lower() == kind.salesforce_ids.lower():
            return name
    raise UnreadableFile(
        f"its headers fit {layout.kind}, but its ids ({found}…) are those of another "
        f"Salesforce object; --kind {layout.kind} imports it anyway"
    )


def _refuse_mixed_price_books(sheet: Sheet, header_line: int, layout: Layout) -> None:
    """Each book's price would overwrite the last one as the product's list price."""
    for index in (column.index for column in layout.columns if column.field == "price_book"):
        rows = (row.cells for row in sheet.below(header_line) if any(row.cells[1:]))
        books = (book for row in rows for book in row[index : index + 1] if book)
        first = next(books, None)
        if any(book != first for book in books):
            raise UnreadableFile("it holds several price books; export only your list prices")


def _find_header(sheets: list[Sheet], name: str, hints: Hints) -> tuple[Sheet, int, Layout]:
    """The row near the top that names the most fields, under any separator or on any sheet."""
    found, widest = [], list[str]()
    for sheet in sheets:
        for row in islice(sheet.rows(), MAX_ROWS_ABOVE_HEADER + 1):
            if any(row.cells[MAX_COLUMNS:]):
                raise UnreadableFile(f"line {row.line} has over {MAX_COLUMNS:,} columns")
            headers = row.cells[:MAX_COLUMNS]
            widest = max(widest, list(filter(None, headers)), key=len)
            if layout := recognise(headers, name, hints.kind, hints.map):
                found.append((sheet, row.line, layout))
    if found:
        return max(found, key=lambda candidate: len(candidate[2].columns))
    if not widest:
        raise UnreadableFile("the file is empty")
    only_addresses = len(widest) == 1 and identifiers.addresses(widest[0])  # It needs no header.
    if only_addresses and (layout := recognise(["Email"], name, hints.kind, {})):
        return sheets[0], 0, layout
    headed_addresses = len(widest) == 1 and recognise(widest, name, "opt_outs", {})
    if not hints.kind and (only_addresses or headed_addresses):
        raise UnreadableFile(
            "it holds only addresses. If they must never get mail, which cannot be undone, use "
            "--kind opt_outs; otherwise use --kind contacts, or start them as leads"
        )
    seen = ", ".join(header[:40] for header in widest[:12])
    if hints.kind:
        needed = " or ".join(kinds()[hints.kind].needs)
        raise UnreadableFile(f"none of its columns ({seen}) is {needed}; use --map HEADER=FIELD")
    raise UnreadableFile(
        f"its columns ({seen}) fit no known kind of file; leave it out, or use --map HEADER=FIELD "
        f"and --kind with one of {', '.join(kinds())}"
    )
