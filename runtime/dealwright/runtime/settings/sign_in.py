"""Settings for signing in."""

from typing import get_args

from pydantic import BaseModel, ConfigDict, Field

from dealwright.contracts.access import Role
from dealwright.contracts.tenant import TenantId


class Oidc(BaseModel):
    """A claim is named as it is, or by a path such as `realm_access.roles`."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")

    issuer: str = Field(pattern=r"^(https://|http://(localhost|127\.0\.0\.1)(:\d+)?(/|$))")
    """The provider's address, under which it serves `/.well-known/openid-configuration`."""
    client_id: str
    client_secret: str = Field("", repr=False)
    """Leave it out for a public client."""
    scopes: tuple[str, ...] = ("email", "profile")
    """Asked for besides `openid`."""
    user_claim: str = "email"
    """Names the user in the log. It is also how a user is known to own an account in the CRM."""
    tenant: TenantId = "default"
    """Everyone's tenant, unless `tenant_claim` is set."""
    tenant_claim: str | None = None
    roles_claim: str = "roles"
    # A provider's plain `admin` is seldom meant for this product, so the defaults are prefixed.
    roles: dict[Role, tuple[str, ...]] = {role: (f"dealwright.{role}",) for role in get_args(Role)}
    """For each role, the values of the roles claim that give it."""
    own_accounts: tuple[str, ...] = ("dealwright.own_accounts",)
    """Values of the roles claim that limit a user to deciding for the accounts that they own."""


class SignIn(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    oidc: Oidc | None = None
    """An OpenID Connect provider. Without one, people use links from `dealwright login`."""
