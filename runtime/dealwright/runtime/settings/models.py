"""Settings for language models, and for what they may cost."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FilePath,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)

RULES = "rules"
PROVIDERS = ("openai", "anthropic", "ollama")

ModelAgent = Literal["research", "enrichment", "strategist", "writer", "sales", "manager"]


def _model_name(written: str) -> str:
    provider, _, name = written.partition(":")
    if written != RULES and not (provider in PROVIDERS and name):
        raise ValueError(
            f"write `{RULES}` or provider:name, where the provider is {', '.join(PROVIDERS)}. "
            "For an OpenAI-compatible server, write openai:name and set its base URL"
        )
    return written


_ModelName = Annotated[str, AfterValidator(_model_name)]
_BaseUrl = Annotated[str, Field(pattern=r"^(https?://\S+)?$", repr=False)]
_Dollars = Annotated[Decimal, Field(ge=0, le=10**9)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


class ModelChoice(_Table):
    model: _ModelName
    base_url: _BaseUrl = ""
    api_key: str = Field("", repr=False)
    options: dict[str, Any] = Field(default_factory=dict)

    @property
    def provider(self) -> str:
        return self.model.partition(":")[0]

    @property
    def name(self) -> str:
        return self.model.partition(":")[2]


class Price(_Table):
    """In US dollars for a million tokens."""

    input: _Dollars
    output: _Dollars


class Budget(_Table):
    """Past any of these the rules answer. Tokens are capped too, since a price may be unknown."""

    run_calls: NonNegativeInt = 20
    run_tokens: NonNegativeInt = 100_000
    run_tool_calls: NonNegativeInt = 10
    run_dollars: _Dollars = Decimal(1)
    run_seconds: PositiveFloat = 300
    """Of a run's time with the agents, which leaves out queued, stopped and human time."""
    tenant_daily_tokens: NonNegativeInt = 10_000_000
    tenant_daily_dollars: _Dollars = Decimal(25)
    tenant_daily_tool_calls: NonNegativeInt = 10_000
    daily_tool_calls: NonNegativeInt = 40_000
    daily_tokens: NonNegativeInt = 40_000_000
    daily_dollars: _Dollars = Decimal(100)


_NameOrTable = Annotated[
    ModelChoice, BeforeValidator(lambda given: {"model": given} if type(given) is str else given)
]


class Models(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    model: _ModelName = RULES
    """The model behind the agents, as provider:name."""
    model_base_url: _BaseUrl = ""
    """Its server, if that is not the provider's own."""
    model_api_key: str = Field("", repr=False)
    """Its key. By default, OPENAI_API_KEY or ANTHROPIC_API_KEY."""
    model_options: dict[str, Any] = Field(default_factory=dict)
    """More arguments for LangChain's chat model, such as `temperature`."""
    models: dict[ModelAgent, _NameOrTable] = Field(default_factory=dict)
    """Another model for an agent, or `rules`: a name, or a table like the four settings above."""
    prompts: dict[ModelAgent, FilePath] = Field(default_factory=dict)
    """A file in place of an agent's built-in prompt."""
    model_seconds: PositiveFloat = 60
    """How long one call may take."""
    model_output_tokens: PositiveInt = 2000
    """The most that one call may write, its reasoning included."""
    model_prices: dict[str, Price] = Field(default_factory=dict)
    """By provider:name, where the built-in list lacks a model or is wrong."""
    budget: Budget = Budget()
    """What a run, a tenant's day and the installation's day may cost."""

    def model_for(self, agent: ModelAgent) -> ModelChoice | None:
        """None where the agent works by rules."""
        own = self.models.get(agent)
        if (own.model if own else self.model) == RULES:
            return None
        usual = ModelChoice(
            model=self.model,
            base_url=self.model_base_url,
            api_key=self.model_api_key,
            options=self.model_options,
        )
        if own is None:
            return usual
        # A key goes only to the server that it was given for.
        if own.base_url or (self.model != RULES and own.provider != usual.provider):
            return own
        return usual.model_copy(update=own.model_dump(exclude_unset=True))
