"""How many people work somewhere, from a form's field or from a sentence."""

import re
from typing import NamedTuple

from dealwright.contracts.words import folded

MAX_EMPLOYEES = 5_000_000
_NUMBER = r"(?:\d{1,3}(?:[., ]\d{3}){1,2}(?!\d)|\d{1,3}[.,]\d{1,2}(?= ?(?:k|bin)\b)|\d{1,7})"
_COUNT = rf"{_NUMBER}(?!\d)(?: ?(?:k|bin|thousand)\b)?"
_AMOUNT = (
    r"(?P<under>(?:<|under|up to|(?:less|fewer) than) ?)?(?P<over>(?:>|over|more than) ?)?"
    rf"(?<![\w.,])(?P<least>{_COUNT})(?: ?(?:-+|to|ile) ?(?P<most>{_COUNT}))?(?P<plus> ?\+)?"
)
_IN_FIELD = re.compile(_AMOUNT)
# "For 20 people" and "a team of 12" are what they want to buy for, not the size of the firm.
_IN_PROSE = [
    re.compile(rf"{_AMOUNT} ?(?:full-time )?(?:employees|staff|ftes?|calisan\w*|personel\w*)\b"),
    re.compile(
        rf"{_AMOUNT}[ -](?:person|people|employee|strong|kisilik) (?:(?!team|ekip|ekib)\w+ ){{0,3}}"
        r"(?:company|firm|business|organi[sz]ation|startup|agency|manufacturer|carrier|sirket|firma)"
    ),
    re.compile(
        r"(?:we are|we're|we have|we employ|company of|firm of|business of) "
        rf"(?:(?:about|around|roughly|nearly|some|just|only) |~)?{_AMOUNT} people\b"
    ),
]
_FOR_A_PART = re.compile(r"\b(?:for|train|onboard|of our|of the) (?:about |around )?$")


class Headcount(NamedTuple):
    least: int
    most: int | None

    @property
    def estimate(self) -> int:
        return (self.least + (self.most or self.least)) // 2


def in_field(text: str) -> Headcount | None:
    match = _IN_FIELD.search(folded(text[:100]))
    return match and _headcount(match)


def in_prose(text: str) -> Headcount | None:
    text = folded(text)
    for pattern in _IN_PROSE:
        for match in pattern.finditer(text):
            if not _FOR_A_PART.search(text[max(match.start() - 20, 0) : match.start()]):
                return _headcount(match)
    return None


def _headcount(match: re.Match[str]) -> Headcount | None:
    least = _number(match["least"])
    most = _number(match["most"]) if match["most"] else least
    if match["most"] and match["most"][-1].isalpha() and least * 1000 <= most and least < 10:
        least *= 1000  # 1-5k
    if not 0 < most <= MAX_EMPLOYEES or least > most:
        return None
    if match["under"]:
        return Headcount(1, most)
    return Headcount(max(least, 1), None if match["plus"] or match["over"] else most)


def _number(text: str) -> int:
    digits = int(re.sub(r"\D", "", text))
    if not text[-1].isalpha():
        return digits
    decimals = re.search(r"[.,](\d{1,2})(?:\b|k)", text)  # 1.5k
    places = len(decimals[1]) if decimals else 0
    return int(digits * 1000 // 10**places)
