"""The table of results."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    other: str = ""
    ratio: float | None = None
    """Higher is better for us."""
    target: float | None = None
    key: str | None = None
    """The ratio's name in the JSON. Where rows share a name, the worst counts."""


HEADER = "| Work | Dealwright | Beside it | Ratio | Target |\n|---|---|---|---|---|"


def markdown(row: Row) -> str:
    ratio = target = ""
    if row.ratio is not None:
        ratio = f"{row.ratio:.2f}"
        if row.target:
            target = f"{row.target:.2f}" + (", missed" if row.ratio < row.target else "")
    return f"| {row.work} | {row.ours} | {row.other} | {ratio} | {target} |"


def ratios(rows: Iterable[Row]) -> dict[str, float]:
    worst: dict[str, float] = {}
    for row in rows:
        if row.key and row.ratio is not None:
            worst[row.key] = round(min(row.ratio, worst.get(row.key, row.ratio)), 3)
    return worst
