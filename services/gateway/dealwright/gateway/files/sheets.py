"""A file as rows of text, read as a stream, whether it is a CSV or a workbook."""

import csv
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import chardet
import openpyxl

from dealwright.contracts.problems import Invalid
from dealwright.gateway.files.notation import TypedNumber, currency_shown

MAX_UNPACKED_BYTES = 400_000_000
MAX_LINE_CHARACTERS = 200_000
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}

_ENCODINGS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
_INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_BROKEN_WORKBOOK = (
    zipfile.BadZipFile,
    zlib.error,
    SyntaxError,
    LookupError,
    TypeError,
    ValueError,
    OSError,
)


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


def sheets_of(path: Path, encoding: str | None = None) -> list[Sheet]:
    with path.open("rb") as file:
        signature = file.read(4)
        if signature == b"PK\x03\x04":
            return _worksheets(path)
        if signature == b"\xd0\xcf\x11\xe0":
            raise UnreadableFile("an old .xls or a locked workbook; save it as .xlsx or CSV")
        file.seek(0)
        blocks = iter(partial(file.read, 2048), b"")
        telling = b"".join(islice((block for block in blocks if not block.isascii()), 64))
    encoding = encoding or chardet.detect(telling, encoding_era=_ENCODINGS)["encoding"]
    if encoding is None:
        raise UnreadableFile("neither text nor an .xlsx workbook; export it as CSV")
    return [
        Sheet(partial(_csv_rows, path, encoding, mark), f"CSV, {name}, {encoding}", separator=mark)
        for mark, name in SEPARATORS.items()
    ]


def _tidy(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
        text = text.replace("\xa0", " ").replace("\r\n", "\n")
    return text.strip()


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), 1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise UnreadableFile(f"line {number} is over {len(line):,} characters long")
                yield line
    except (UnicodeError, LookupError) as error:
        raise UnreadableFile(
            f"not {encoding} text; name its encoding with --encoding, or save it as UTF-8"
        ) from error


def _csv_rows(path: Path, encoding: str, separator: str) -> Iterator[Row]:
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
            extent = f", which runs on to line {reader.line_num}" * (reader.line_num > line)
            yield Row(line, [], f"a stray quotation mark or an overlong cell{extent} ({error})")


def _worksheets(path: Path) -> list[Sheet]:
    try:
        with zipfile.ZipFile(path) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise UnreadableFile("an archive, not an .xlsx workbook; unpack it or export CSV")
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableFile(f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes; split it")
        with path.open("rb") as file, closing(openpyxl.load_workbook(file, read_only=True)) as book:
            titles = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except _BROKEN_WORKBOOK as error:
        raise UnreadableFile(f"a damaged workbook ({error})") from error
    return [Sheet(partial(_worksheet_rows, path, t), f'xlsx, sheet "{t}"', t) for t in titles]


def _worksheet_rows(path: Path, title: str) -> Iterator[Row]:
    try:
        with (
            path.open("rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            sheet: Any = book[title]
            sheet.reset_dimensions()  # Exporters state a wrong size, which would cut the sheet.
            for line, cells in enumerate(sheet.iter_rows(), 1):
                yield Row(line, [_as_shown(cell) for cell in cells])
    except _BROKEN_WORKBOOK as error:
        raise UnreadableFile(f"a damaged workbook ({error})") from error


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
            typed = TypedNumber(f"{number:f}".zfill(0 if style.strip("0") else len(style)))
            typed.currency = currency_shown(style)
            return typed
        case value:
            return _tidy(str(value))
