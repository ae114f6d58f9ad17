"""Turns the rows of a pasted table into lines that read like an order."""

import re

from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import LANGUAGES

_SEPARATORS = (r"\t", r"\|", ";", ",", " {2,}")
_ROW_NUMBER = re.compile(r"[\s|]*+(\d{1,3})(?= ?(?:[\t|;]|,(?!\d)|  ))")
_COUNT_CELL = re.compile(r"(?:[\t|;,]|  ) ?(?:x ?)?\d[\d.,]{0,9}(?: ?[a-z]+)? ?(?:[\t|;,]|  |$)")


def without_tables(lines: list[str], index: Index) -> list[str]:
    return _doubt_numbered_rows(_flatten_tables(lines, index), index)


def _flatten_tables(lines: list[str], index: Index) -> list[str]:
    """Writes each row under a header as "quantity x product", without prices or row numbers."""
    flat: list[str] = []
    separator, roles = "", [""]
    for line in lines:
        cells = _cells(line, separator) if separator else []
        if len(cells) == len(roles):
            if not roles[0] and re.fullmatch(r"\d{1,3}\.?", cells[0]) and not index.coded(cells[0]):
                # It may be the row's number, under a heading such as "Item".
                cells[0], cells[roles.index("quantity")] = "", f"~{cells[roles.index('quantity')]}"
            product = " ".join(
                f"size {cell}" if role == "size" else cell
                for role, cell in zip(roles, cells, strict=True)
                if role in ("", "size")
            )
            flat.append(f"{cells[roles.index('quantity')]} x {product.replace(',', ' ')}")
        elif header := _header(line):
            separator, roles = header
            flat.append("")
        else:
            flat.append(line)
    return flat


def _doubt_numbered_rows(lines: list[str], index: Index) -> list[str]:
    """Without a header, either number of "1 | caps | 12" may be the quantity."""
    firsts = [_ROW_NUMBER.match(line) for line in lines]
    if not any(first and _COUNT_CELL.search(first.string, first.end()) for first in firsts):
        return lines
    return [
        f"~{line[first.end() :].replace(';', '|')}" if first and not index.coded(first[1]) else line
        for first, line in zip(firsts, lines, strict=True)
    ]


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip(' "*') for cell in re.split(separator, line.strip(" |"))]


def _header(line: str) -> tuple[str, list[str]] | None:
    """If the line is a table's header: its separator, and each column's role, if it has one."""
    if re.search(r"\d", line):
        return None
    columns = [column for language in LANGUAGES for column in language.columns.items()]
    for separator in _SEPARATORS:
        cells = [cell.rstrip(".:") for cell in _cells(line, separator)]
        roles = [next((role for role, words in columns if words.fullmatch(c)), "") for c in cells]
        if len(roles) > 1 and roles.count("quantity") == 1:
            return separator, roles
    return None
