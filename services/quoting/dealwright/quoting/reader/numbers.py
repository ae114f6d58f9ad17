"""Gives numbers their value and unit, as in "two hundred fifty pairs" and "yüzde beş"."""

import re
from decimal import Decimal
from itertools import pairwise

from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.tokens import EDGE, Token

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_PLAIN = re.compile(r"(?:0|0?[1-9]\d{0,11})(?:[.,]\d\d?)?")


def join_numbers(tokens: list[Token], language: Language) -> list[Token]:
    joined: list[Token] = []
    room = 0  # what a following number word must stay below to be part of this number
    for token in tokens:
        last = joined[-1] if joined else EDGE
        before = joined[-2] if len(joined) > 1 else EDGE
        is_open = last.kind == Kind.NUMBER and last.unit is None
        factor, addend = language.multipliers.get(token.text), language.numbers.get(token.text)
        if is_open and token.kind in (Kind.UNIT, Kind.PACK, Kind.HEADCOUNT):
            last.unit = token
        elif token.kind != Kind.NUMBER:
            joined.append(token)
        elif is_open and last.value and factor:
            # "Hundred" leaves the thousands before it alone.
            part = last.value % 1000 if factor == 100 else last.value
            last.value += (part or 1) * factor - part
            room = factor if factor >= 100 else 0
        elif is_open and last.value and addend and addend < room:
            last.value += addend
            room = _room_after(addend)
        elif before.kind == Kind.NUMBER and last.text in language.range:
            joined.pop()  # "10 to 20" is one number, of no known value.
            before.value = None
        else:
            token.value = Decimal(factor) if factor else (addend or _digits(token.text))
            room = factor or _room_after(addend)
            joined.append(token)
    _mark_percents(joined)
    return joined


def _mark_percents(tokens: list[Token]) -> None:
    for first, second in pairwise(tokens):
        if first.kind == Kind.NUMBER and second.kind == Kind.PERCENT_AFTER:
            first.kind = Kind.PERCENT
        elif first.kind == Kind.PERCENT_BEFORE and second.kind == Kind.NUMBER:
            second.kind = Kind.PERCENT


def _room_after(addend: Decimal | None) -> int:
    """After "twenty" there is room for "five", and after "five" for "and a half"."""
    return 10 if addend and addend % 10 == 0 else 1


def _digits(text: str) -> Decimal | None:
    if _THOUSANDS.fullmatch(text):
        text = re.sub("[.,]", "", text)
    return Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
