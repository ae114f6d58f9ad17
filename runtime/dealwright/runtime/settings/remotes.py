"""Settings for the outside agents and services that agents may ask, and for agents that call."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    PositiveFloat,
    PositiveInt,
    field_validator,
)

_Header = Annotated[str, Field(pattern=r"^[ -~]+$")]


class Remote(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")

    url: str = Field(repr=False)
    headers: dict[_Header, _Header] = Field(default_factory=dict, repr=False)
    """Sent with each request, such as `Authorization`."""
    timeout: PositiveFloat = 5
    """Seconds for the whole call."""
    max_bytes: PositiveInt = 262_144
    """The largest response that is read."""

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        if "{" in urlsplit(url).netloc:
            raise ValueError("the host must be fixed; a placeholder goes in the path or the query")
        HttpUrl(url)
        return url


class FinanceAgent(Remote):
    """An A2A agent, whose card is at `/.well-known/agent-card.json` under its `url`."""


class Firmographics(Remote):
    """An HTTP JSON API, whose `url` has `{domain}` where the lead's domain goes."""

    fields: dict[Literal["employees", "industry", "country", "tech_stack"], str] = Field(
        min_length=1
    )
    """Where each value is in the response, as in `results.0.metrics.employees`."""

    @field_validator("url")
    @classmethod
    def _takes_the_domain(cls, url: str) -> str:
        parts = urlsplit(url)
        if "{domain}" not in parts.path + parts.query:
            raise ValueError("write {domain} in the path or the query")
        return url


class Remotes(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    finance: dict[str, FinanceAgent] = Field(default_factory=dict)
    """By tenant, the A2A agent that knows its contracts and pricing bands."""
    firmographics: dict[str, Firmographics] = Field(default_factory=dict)
    """By tenant, the service that knows a company by its domain."""
    a2a_wait: PositiveFloat = 50
    """Seconds after which a blocking A2A call gives its task as it stands."""
    a2a_waiting_calls: PositiveInt = 100
    """The most streams and blocking calls that one A2A caller has open on one replica."""
