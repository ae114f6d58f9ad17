"""Commands that change a tenant's own stream."""

from pydantic import Field

from dealwright.contracts.commands import Command
from dealwright.contracts.tenant import Mode, Tenant


class AddTenant(Command[Tenant]):
    """Creates the token's tenant, unless it exists. Only the operator can sign such a token."""

    NAME, ROLE = "tenant.add.v1", "admin"


class SetMode(Command[Tenant]):
    NAME, ROLE = "mode.set.v1", "manager"

    mode: Mode


class SetPolicy(Command[Tenant]):
    NAME, ROLE = "policy.set.v1", "manager"

    text: str = Field(max_length=200_000, description="The YAML document.")
