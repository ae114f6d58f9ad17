"""What a file's unambiguous cells show about how each column writes its numbers and dates."""

from collections import defaultdict
from collections.abc import Mapping

from dealwright.gateway.files import cells, notation
from dealwright.gateway.files.cells import Style
from dealwright.gateway.files.layout import Layout
from dealwright.gateway.files.notation import DateOrder, DecimalMark


class Evidence:
    def __init__(self, layout: Layout) -> None:
        self.readers = {column.index: cells.reader_of(column.field) for column in layout.columns}
        self.headers = layout.headers
        self.numeric = [index for index, reader in self.readers.items() if reader in cells.NUMERIC]
        self.has_dates = cells.day in self.readers.values()
        self.marks: dict[int, set[str]] = defaultdict(set)
        self.orders: dict[int, set[str]] = defaultdict(set)
        self.reaches_one: set[int] = set()
        self.undivided: set[int] = set()
        self.units: dict[int, set[str]] = defaultdict(set)

    def add(self, row: list[str]) -> None:
        for index in self.numeric:
            text = row[index] if index < len(row) else ""
            readings, unit = notation.figure(text)
            if any(readings.values()) and len(self.units[index]) < 2:
                self.units[index].add(unit)
            if text.isdigit():
                self.undivided.add(index)
            if self.readers[index] in (cells.count, cells.headcount):
                # Nobody counts one and a half, so `1,500` and `1.500` both show their thousands.
                readings = {mark: value for mark, value in readings.items() if value == int(value)}
            if len(readings) == 1:
                self.marks[index].update(readings)
            if not unit and any(value >= 1 for value in readings.values()):
                self.reaches_one.add(index)
        # Columns that are not read count too: one export writes all its dates alike.
        for index, text in enumerate(row if self.has_dates else ()):
            if text[:1].isdigit() and len(text) < 40 and len(dates := notation.day(text)) == 1:
                self.orders[index].update(dates)

    def styles(self, dates: DateOrder | None, decimal: DecimalMark | None) -> dict[int, Style]:
        styles = {}
        for index, reader in self.readers.items():
            if reader is cells.day:
                styles[index] = Style(dates or _agreed(self.orders, index))
                continue
            mark = decimal or _agreed(self.marks, index)
            fractions = index not in self.reaches_one and "%" not in self.headers[index]
            sign = min(self.units[index]) if len(self.units[index]) == 1 else None
            styles[index] = Style(mark, fractions, index in self.undivided, sign or None)
        return styles


def _agreed(shown: Mapping[int, set[str]], index: int) -> str | None:
    """The one convention that the column shows or, if it shows none, that the whole file does."""
    conventions = shown.get(index) or set[str]().union(*shown.values())
    return next(iter(conventions)) if len(conventions) == 1 else None
