"""What a header row means: the kind of file, and the field in each column, by `columns.yaml`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from operator import itemgetter
from pathlib import PurePath

import yaml
from pydantic import BaseModel

from dealwright.gateway.files.notation import CURRENCIES, CURRENCY_SIGNS
from dealwright.gateway.files.sheets import UnreadableFile
from dealwright.gateway.labels import normalise

IGNORE = "ignore"
# Every column that fits one of these counts. Any other field takes only its best column.
GATHERED = frozenset({"email", "domains", "aliases", "opted_out", "withdrawn_on"})

_WITH_UNIT = re.compile(r"(.+?)(?:[ _]+(?:in )?|(?=[(\[]))[(\[]?([A-Za-z]{2,3}|[^\w\s])[)\]]?")


class FileKind(BaseModel):
    fields: dict[str, list[str | list[str]]]
    needs: list[str]
    when: list[list[str]]
    unless: list[list[str]] = []
    named: list[str] = []
    prefixes: list[str] = []
    salesforce_ids: str = ""
    keeps_other_columns: bool = True

    @cached_property
    def aliases(self) -> dict[str, tuple[int, str]]:
        """The rank and the field of each normalised header. The lowest rank is the best."""
        bare = [(alias, field) for field in self.fields for alias in self._aliases_of(field)]
        prefixed = [(prefix + alias, field) for alias, field in bare for prefix in self.prefixes]
        found: dict[str, tuple[int, str]] = {}
        for rank, (alias, field) in enumerate(prefixed + bare):
            # A header that occurs twice keeps its first rank but takes its last field, so an
            # alias in the table beats one that a prefix happens to form.
            first_rank, _ = found.get(normalise(alias), (rank, field))
            found[normalise(alias)] = first_rank, field
        return found

    def _aliases_of(self, field: str) -> Iterator[str]:
        for entry in self.fields[field]:
            yield from [entry] if isinstance(entry, str) else entry
        yield field


@cache
def kinds() -> dict[str, FileKind]:
    table = yaml.safe_load(files(__package__).joinpath("columns.yaml").read_text("utf-8"))
    return {name: FileKind(**entry) for name, entry in table["kinds"].items()}


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    field: str
    currency: str | None = None


@dataclass(frozen=True)
class Layout:
    kind: str
    headers: Sequence[str]
    columns: Sequence[Column]
    """Those with a field, best first."""
    ignored: frozenset[int]

    @cached_property
    def fields(self) -> frozenset[str]:
        return frozenset(column.field for column in self.columns)

    @cached_property
    def normalised_headers(self) -> frozenset[str]:
        return frozenset(map(normalise, self.headers))

    @cached_property
    def unknown(self) -> dict[int, str]:
        """The columns that become properties."""
        taken = {column.index for column in self.columns} | self.ignored
        return {index: header for index, header in enumerate(self.headers) if index not in taken}


def recognise(
    headers: Sequence[str], file_name: str, kind: str | None, mapping: Mapping[str, str]
) -> Layout | None:
    """The layout of a file with this header row, or None if it is no header of any known kind."""
    headers = _distinct(headers)
    stem = normalise(re.sub(r"\d", "", PurePath(file_name).stem))
    scored = []
    for name in [kind] if kind else kinds():
        entry, layout = kinds()[name], _lay_out(name, headers, mapping)
        if layout.fields.isdisjoint(entry.needs):
            continue
        possible = not _meets(entry.unless, layout)
        named = possible and stem in map(normalise, entry.named)
        fits = possible and _meets(entry.when, layout)
        if name == "opt_outs" and len(layout.normalised_headers) == 1:
            named = stem.startswith(tuple(map(normalise, entry.named)))
        if kind or named or fits:
            scored.append(((named, len(layout.fields)), layout))
    return max(scored, key=itemgetter(0))[1] if scored else None


def _meets(rule: list[list[str]], layout: Layout) -> bool:
    """Whether the file has every term of one entry: a field or, with a capital, a header."""

    def has(term: str) -> bool:
        if term.islower():
            return term in layout.fields
        return normalise(term) in layout.normalised_headers

    return any(all(map(has, terms)) for terms in rule)


def check_mapping(layout: Layout, mapping: Mapping[str, str]) -> None:
    known = kinds()[layout.kind].fields
    for header, field in mapping.items():
        if normalise(header) not in layout.normalised_headers:
            raise UnreadableFile(f'--map names "{header}", and the file has no such column')
        if field not in known and field != IGNORE:
            raise UnreadableFile(f'{layout.kind} have no "{field}"; use one of {", ".join(known)}')


def _distinct(headers: Sequence[str]) -> list[str]:
    """Headers without the blank ones at the end, and with a name of its own for each column."""
    width = max((index + 1 for index, header in enumerate(headers) if header), default=0)
    names: dict[str, None] = {}
    for number, header in enumerate(headers[:width], 1):
        name = " ".join(header.split())[:200]
        if not name or name in names:
            name = f"{name} (column {number})".strip()
        names[name] = None
    return list(names)


def _lay_out(kind: str, headers: Sequence[str], mapping: Mapping[str, str]) -> Layout:
    entry = kinds()[kind]
    mapped = {normalise(header): field for header, field in mapping.items()}
    ranked, ignored = [], set()
    for index, header in enumerate(headers):
        name, currency = _without_currency(header)
        field = mapped.get(normalise(header), "")
        if field == IGNORE:
            ignored.add(index)
        elif field in entry.fields:
            ranked.append((-1, Column(index, header, field, currency)))
        elif normalise(name) in entry.aliases:
            rank, field = entry.aliases[normalise(name)]
            ranked.append((rank, Column(index, header, field, currency)))
    columns, filled = [], set()
    for _, column in sorted(ranked, key=itemgetter(0)):
        # A price list may have one price column for each currency.
        slot = column.field, column.currency if column.field == "unit_price" else None
        if column.field in GATHERED or slot not in filled:
            columns.append(column)
            filled.add(slot)
    return Layout(kind, headers, columns, frozenset(ignored))


def _without_currency(header: str) -> tuple[str, str | None]:
    """`Price (EUR)`, `Price USD` and `Fiyat (₺)` say their column's currency."""
    if found := _WITH_UNIT.fullmatch(header):
        currency = CURRENCY_SIGNS.get(found[2], found[2].upper())
        if currency in CURRENCIES:
            return found[1], currency
    return header, None
