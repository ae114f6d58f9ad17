"""A file as rows of text, read as a stream, whether it is a CSV or a workbook."""

import csv
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from dealwright.contracts.problems import Invalid
from dealwright.gateway.files.notation import TypedNumber, currency_shown

MAX_LINE_CHARACTERS = 200_000
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# openpyxl streams a sheet's cells. It holds the workbook's distinct texts and its styles in
# memory, and a little for each row.
MAX_UNPACKED_BYTES = 200_000_000
MAX_HELD_BYTES = 40_000_000
MAX_WORKSHEET_ROWS = 250_000

_NOT_IN_MEMORY = ("xl/worksheets/", "xl/media/", "xl/pivotCache/", "xl/calcChain.xml")
_INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")


class UnreadableFile(Invalid):
    """The file as a whole is refused, before any of it is stored."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None


@dataclass(frozen=True)
class Sheet:
    """One way to see the file as a table: a worksheet, or the text split at one separator."""

    rows: Callable[[], Iterator[Row]]
    format: str
    title: str | None = None
    separator: str | None = None

    def below(self, line: int) -> Iterator[Row]:
        return (row for row in self.rows() if row.line > line)


def sheets_of(file: IO[bytes], encoding: str | None) -> list[Sheet]:
    """The file is on disk, and stays open while its rows are read."""
    file.seek(0)
    signature = file.read(4)
    if signature == b"PK\x03\x04":
        return _worksheets(file)
    if signature == b"\xd0\xcf\x11\xe0":
        raise UnreadableFile("an old .xls or a locked workbook; save it as .xlsx or CSV")
    rows = partial(_csv_rows, Path(file.name), encoding)
    return [
        Sheet(partial(rows, mark), f"CSV, {name}, {encoding or 'UTF-8'}", separator=mark)
        for mark, name in SEPARATORS.items()
    ]


def _tidy(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
        text = text.replace("\xa0", " ").replace("\r\n", "\n")
    return text.strip()


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    try:
        # Never guessed: one byte is ñ in one code page and ń in the next, and names go into mails.
        with path.open(encoding=encoding or "utf-8-sig", newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise UnreadableFile(f"line {number} is over {len(line):,} characters long")
                yield line
    except (UnicodeError, LookupError) as error:
        raise UnreadableFile(
            f'not {encoding or "UTF-8"} text; save it as "CSV UTF-8" or .xlsx, or use --encoding, '
            "such as windows-1252 (Excel in western Europe and the Americas), windows-1254 or "
            "utf-16"
        ) from error


def _csv_rows(path: Path, encoding: str | None, separator: str) -> Iterator[Row]:
    # Strict, since otherwise one stray quote silently swallows the rows after it.
    reader = csv.reader(
        _lines(path, encoding), delimiter=separator, skipinitialspace=True, strict=True
    )
    while True:
        line = reader.line_num + 1
        try:
            yield Row(line, [_tidy(cell) for cell in next(reader)])
        except StopIteration:
            return
        except csv.Error as error:
            extent = f", which runs on to line {reader.line_num}" if reader.line_num > line else ""
            yield Row(line, [], f"a stray quotation mark or an overlong cell{extent} ({error})")


def _worksheets(file: IO[bytes]) -> list[Sheet]:
    import openpyxl  # Slow, and most files are CSV.

    with _refusing_damage():
        with ZipFile(file) as archive:
            _check_sizes({part.filename: part.file_size for part in archive.infolist()})
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(partial(_worksheet_rows, sheet), f'xlsx, sheet "{sheet.title}"', sheet.title)
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    ]


def _check_sizes(parts: dict[str, int]) -> None:
    if "xl/workbook.xml" not in parts:
        raise UnreadableFile("an archive, not an .xlsx workbook; unpack it or export CSV")
    if sum(parts.values()) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes; save it as CSV")
    if (
        sum(size for name, size in parts.items() if not name.startswith(_NOT_IN_MEMORY))
        > MAX_HELD_BYTES
    ):
        raise UnreadableFile(
            f"has over {MAX_HELD_BYTES:,} bytes of text and styles; save it as CSV"
        )


def _worksheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Exporters state a wrong size, which would cut the sheet.
    with _refusing_damage():
        for line, cells in enumerate(sheet.iter_rows(), 1):
            if line > MAX_WORKSHEET_ROWS:
                raise UnreadableFile(
                    f"a sheet has over {MAX_WORKSHEET_ROWS:,} rows; save it as CSV"
                )
            yield Row(line, [_as_shown(cell) for cell in cells])


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, SyntaxError, LookupError, TypeError, ValueError, OSError) as e:
        raise UnreadableFile(f"a damaged workbook ({e})") from e


def _as_shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case datetime() as moment:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        case int() | float() as value if not isinstance(value, bool):
            # A spreadsheet keeps 15 digits; what follows them is binary noise.
            number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
            style = cell.number_format
            if style.endswith("%"):
                return TypedNumber(f"{number.scaleb(2):f}%")
            width = len(style) if set(style) == {"0"} else 0  # The format 00000 shows 42 as 00042.
            typed = TypedNumber(f"{number:f}".zfill(width))
            typed.currency = currency_shown(style)
            return typed
        case value:
            return _tidy(str(value))
