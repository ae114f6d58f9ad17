"""Building blocks of the tenant's document, which people write by hand."""

from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema

from dealwright.contracts.values import Value


class Section(Value):
    """A misspelt key is an error: ignoring it would silently drop a rule."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


def percent(bps: int) -> str:
    """1250 as `12.5%`."""
    return f"{Decimal(bps) / 100:f}%"


def _basis_points(written: object) -> int:
    text = str(written).replace(" ", "").replace(",", ".")
    number = text.removeprefix("%").removesuffix("%")
    if (number == text and text != "0") or not number.replace(".", "", 1).isdecimal():
        raise ValueError(f"write a percentage with its sign, such as 15%, not {written!r}")
    bps = Decimal(number) * 100
    if bps % 1:
        raise ValueError(f"{written} is finer than 0.01%")
    return int(bps)


Percent = Annotated[
    int,
    Field(ge=0, le=10_000),
    BeforeValidator(_basis_points),
    PlainSerializer(percent),
    WithJsonSchema({"type": "string", "examples": ["15%"]}),
]
"""Written as `15%`, held as basis points."""
