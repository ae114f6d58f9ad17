"""What a file's unambiguous cells show about how each column writes its numbers and dates."""

from collections import defaultdict
from collections.abc import Mapping

from dealwright.gateway.files import cells, notation
from dealwright.gateway.files.cells import Style
from dealwright.gateway.files.layout import Layout
from dealwright.gateway.files.notation import DateOrder, DecimalMark


class ColumnEvidence:
    def __init__(self, layout: Layout) -> None:
        self.readers = {column.index: cells.reader_of(column.field) for column in layout.columns}
        self.headers = layout.headers
        self.numeric = [index for index, reader in self.readers.items() if reader in cells.NUMERIC]
        self.has_dates = cells.day in self.readers.values()
        self.decimal_marks: dict[int, set[str]] = defaultdict(set)
        self.date_orders: dict[int, set[str]] = defaultdict(set)
        self.not_fractions: set[int] = set()
        self.has_bare_digits: set[int] = set()
        self.units: dict[int, set[str]] = defaultdict(set)

    def add(self, row: list[str]) -> None:
        for index in self.numeric:
            text = row[index] if index < len(row) else ""
            readings, unit = notation.figure(text)
            if any(readings.values()) and len(self.units[index]) < 2:
                self.units[index].add(unit)
            if text.isdigit():
                self.has_bare_digits.add(index)
            if self.readers[index] in (cells.count, cells.headcount):
                # A count is whole, so the mark in `1,500` or `1.500` must be for thousands.
                readings = {mark: value for mark, value in readings.items() if value == int(value)}
            if len(readings) == 1:
                self.decimal_marks[index].update(readings)
            if not unit and any(value >= 1 for value in readings.values()):
                self.not_fractions.add(index)
        if self.has_dates:
            self._add_dates(row)

    def _add_dates(self, row: list[str]) -> None:
        """Columns that are not imported count too: one export writes all its dates alike."""
        for index, text in enumerate(row):
            if text[:1].isdigit() and len(text) < 40:
                readings = notation.day(text)
                if len(readings) == 1:
                    self.date_orders[index].update(readings)

    def styles(self, dates: DateOrder | None, decimal: DecimalMark | None) -> dict[int, Style]:
        styles = {}
        for index, reader in self.readers.items():
            if reader is cells.day:
                styles[index] = Style(dates or _agreed(self.date_orders, index))
                continue
            units = self.units[index]
            styles[index] = Style(
                convention=decimal or _agreed(self.decimal_marks, index),
                fractions=index not in self.not_fractions and "%" not in self.headers[index],
                has_bare_digits=index in self.has_bare_digits,
                sign=min(units) if len(units) == 1 else "",
            )
        return styles


def _agreed(shown: Mapping[int, set[str]], index: int) -> str | None:
    """The one convention that the column shows or, if it shows none, that the whole file does."""
    conventions = shown.get(index) or set[str]().union(*shown.values())
    return next(iter(conventions)) if len(conventions) == 1 else None
