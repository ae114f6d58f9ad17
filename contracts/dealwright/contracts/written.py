"""Building blocks of the tenant's document, which people write by hand."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from dealwright.contracts.values import Value


class Section(Value):
    """A misspelt key is an error: ignoring it would silently drop a rule."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_means_defaults(cls, written: object) -> object:
        return {} if written is None else written


class AsWritten(GenerateJsonSchema):
    """Gives each default as people write it: `20%`, not 2000."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for name, default in schema["cls"].model_construct().model_dump(mode="json").items():
            described["properties"][name]["default"] = default
        return described


def near_miss(word: str, known: Iterable[str]) -> str:
    """What to tell someone who wrote `word` where one of `known` belongs."""
    known = list(known)
    if close := get_close_matches(word[:100], known, n=1):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(known)}." if known else "There are none yet."


def format_day(day: date) -> str:
    """Such as `4 January 2027`."""
    return f"{day.day} {day:%B %Y}"


def percent(bps: int) -> str:
    """1250 as `12.5%`."""
    return f"{Decimal(bps) / 100:f}%"


def basis_points(written: object) -> int:
    """`12.5%` as 1250. Without its sign, 0.5 could be 50% or half a percent."""
    text = str(written).replace(" ", "").replace(",", ".")
    number = text.removeprefix("%").removesuffix("%")
    lacks_sign = number == text and text != "0"
    if lacks_sign or not number.replace(".", "", 1).isdecimal():
        raise ValueError(f"write a percentage with its sign, such as 15%, not {written!r}")
    bps = Decimal(number) * 100
    if bps % 1:
        raise ValueError(f"{written} is finer than 0.01%")
    if bps > 10_000:
        raise ValueError("a percentage is at most 100%")
    return int(bps)


Percent = Annotated[
    int,
    BeforeValidator(basis_points),
    PlainSerializer(percent),
    WithJsonSchema({"type": "string", "examples": ["15%"]}),
]
"""Written as `15%`, held as basis points."""

_UNIT_SECONDS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_DURATION = re.compile(r"(\d{1,7}) ?(d(?:ays?)?|h(?:ours?)?|m(?:inutes?)?|s(?:econds?)?)")


def duration(span: timedelta) -> str:
    """36 hours as `36 hours`, and 48 as `2 days`."""
    seconds = int(span.total_seconds())
    unit, size = next((unit, size) for unit, size in _UNIT_SECONDS.items() if seconds % size == 0)
    return f"{seconds // size} {unit}{'' if seconds == size else 's'}"


def _span(written: object) -> timedelta:
    if isinstance(written, timedelta):
        return written
    if not (match := _DURATION.fullmatch(str(written))):
        raise ValueError(f"write a number and its unit, such as 4 hours or 2d, not {written!r}")
    size = next(size for unit, size in _UNIT_SECONDS.items() if unit[0] == match[2][0])
    span = timedelta(seconds=int(match[1]) * size)
    if not timedelta(0) < span <= timedelta(days=3650):
        raise ValueError(f"write a time from 1 second to 3650 days, not {written}")
    return span


Duration = Annotated[
    timedelta,
    BeforeValidator(_span),
    PlainSerializer(duration),
    WithJsonSchema({"type": "string", "examples": ["4 hours", "2 days"]}),
]


def _domain(written: str) -> str:
    domain = written.removeprefix("@").lower()
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", domain):
        raise ValueError(f"write a domain alone, such as firm.example, not {written!r}")
    return domain


Domain = Annotated[str, StringConstraints(max_length=253), AfterValidator(_domain)]


def within(host: str, domains: Iterable[str]) -> bool:
    """Whether the host, or an address's domain, is one of the domains or lies under one."""
    dotted = "." + host.rpartition("@")[2].lower().removesuffix(".")
    return any(dotted.endswith(f".{domain}") for domain in domains)


Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
