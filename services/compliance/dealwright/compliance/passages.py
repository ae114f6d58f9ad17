"""Finds the policy's phrases and passages in a text."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from dealwright.compliance.wording import as_read
from dealwright.contracts.words import comparable

_MOST_NAMED = 3


def phrases_in(text: str, phrases: Collection[str]) -> list[str]:
    if not phrases:
        return []
    words = f" {comparable(text)} "
    return [each for each in phrases if f" {comparable(each)} " in words]


def without_passages(text: str, passages: Iterable[str]) -> str:
    text = as_read(text)
    for passage in passages:
        text = _without(text, as_read(passage))
    return text


def _without(text: str, passage: str) -> str:
    """Only where the passage stands apart: `5% off` must not hide the end of `95% off`."""
    if not passage:
        return text
    parts = text.split(passage)
    kept = parts[:1]
    for before, after in pairwise(parts):
        starts_apart = before[-1:] in ("", " ", "(", "“", '"')
        ends_apart = after.lstrip('.,;:!?)”"')[:1] in ("", " ")
        # A bar keeps the words on either side from being read as one figure.
        kept += ["|" if starts_apart and ends_apart else passage, after]
    return "".join(kept)


def named(found: list[str]) -> str:
    distinct = list(dict.fromkeys(found))
    more = f" and {len(distinct) - _MOST_NAMED} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(f"“{each[:80]}”" for each in distinct[:_MOST_NAMED]) + more
