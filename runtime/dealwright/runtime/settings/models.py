"""Settings for language models, and for what they may cost."""

import os
from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any, get_args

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

from dealwright.contracts.due import ModelAgent

RULES = "rules"
PROVIDERS = ("openai", "anthropic", "ollama")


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


class AgentsModel(ModelChoice):
    """An agent's choice, with whatever it takes from the default and from the environment."""

    key_setting: str
    """Where the key came from, or where one belongs."""


class TokenPrice(_Table):
    """In US dollars for a million tokens."""

    input: _Dollars
    output: _Dollars
    cache_read: _Dollars | None = None
    """For input that the provider reads from its cache. By default, `input`."""
    cache_write: _Dollars | None = None
    """For input that it writes to its cache. At least `input`."""


class Budget(_Table):
    """Past any of these the rules answer. Tokens are capped too, since a price may be unknown."""

    run_calls: NonNegativeInt = 20
    run_tokens: NonNegativeInt = 100_000
    run_tool_calls: NonNegativeInt = 10
    run_dollars: _Dollars = Decimal(1)
    run_seconds: PositiveFloat = 300
    """Of a run's time in calls to models and tools. Waiting for an agent or a person is free."""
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
    model_prices: dict[str, TokenPrice] = Field(default_factory=dict)
    """By provider:name, where the built-in list lacks a model or is wrong."""
    budget: Budget = Budget()
    """What a run, a tenant's day and the installation's day may cost."""

    def model_names(self, agents: Collection[str]) -> dict[str, str]:
        """For each of these agents that can ask a model, its model or else `rules`."""
        choices = {each: self.model_for(each) for each in get_args(ModelAgent) if each in agents}
        return {agent: choice.model if choice else RULES for agent, choice in choices.items()}

    def model_for(self, agent: ModelAgent) -> AgentsModel | None:
        """None where the agent works by rules. A key goes only to the server that it is for."""
        own = self.models.get(agent) or ModelChoice(model=self.model)
        if own.model == RULES:
            return None
        fields = own.model_dump(exclude_unset=True)
        key_setting = f"DEALWRIGHT_MODELS__{agent.upper()}__API_KEY"
        if own.base_url:
            return AgentsModel(**fields, key_setting=key_setting)
        same_provider = self.model == RULES or self.model.startswith(f"{own.provider}:")
        if same_provider and "base_url" not in fields:
            if "api_key" not in fields:
                fields["api_key"], key_setting = self.model_api_key, "DEALWRIGHT_MODEL_API_KEY"
            fields = {"base_url": self.model_base_url, "options": self.model_options} | fields
        if not fields.get("api_key"):
            variable = f"{own.provider.upper()}_API_KEY"
            fields["api_key"] = os.environ.get(variable, "")
            key_setting = variable if fields["api_key"] else f"{variable} or {key_setting}"
        return AgentsModel(**fields, key_setting=key_setting)
