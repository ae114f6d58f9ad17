"""Commands that change a tenant's own stream."""

from typing import Annotated, Literal

from pydantic import Field

from dealwright.contracts.commands import Command
from dealwright.contracts.tenant import Mode, Tenant
from dealwright.contracts.values import Value

DocumentText = Annotated[str, Field(max_length=200_000, description="The YAML document.")]


class AddTenant(Command[Tenant]):
    """Creates the token's tenant, unless it exists. Only the operator can sign such a token."""

    NAME, ROLE = "tenant.add.v1", "admin"


class SetMode(Command[Tenant]):
    NAME, ROLE = "mode.set.v1", "manager"

    mode: Mode


class SetPolicy(Command[Tenant]):
    NAME, ROLE = "policy.set.v1", "manager"

    text: DocumentText
    replaces: int | None = Field(
        None, description="The `policy_version` that was edited. If it is outdated, this is 409."
    )


class Draft(Value):
    text: str


class ApplySuggestion(Command[Draft]):
    """Writes one of the funnel's suggestions into a document, and puts nothing in force."""

    NAME, ROLE = "policy.suggestion.v1", "manager"

    text: DocumentText
    setting: Literal["discount", "confidence"]
    value: str = Field(max_length=20)
