"""Who is acting, and what their role allows."""

from typing import Literal

from dealwright.contracts.problems import Forbidden
from dealwright.contracts.tenant import TenantId
from dealwright.contracts.values import Value

Role = Literal["submitter", "viewer", "reviewer", "manager", "admin"]

_INCLUDES: dict[Role, set[Role]] = {
    "submitter": {"submitter"},
    "viewer": {"viewer"},
    "reviewer": {"submitter", "viewer", "reviewer"},
    "manager": {"submitter", "viewer", "reviewer", "manager"},
    "admin": {"submitter", "viewer", "reviewer", "manager", "admin"},
}


class Principal(Value):
    """The holder of a token."""

    tenant: TenantId
    user: str
    role: Role
    own_accounts: bool = False
    """Decides only for the accounts that the CRM says this user owns."""
    account: str | None = None
    """For a buyer's token: the one account that it speaks for."""
    key: str | None = None
    """For an API key: the id by which it is revoked."""
    expires: int | None = None
    """When the token ends, in seconds since 1970."""

    def may(self, role: Role) -> bool:
        return role in _INCLUDES[self.role]

    def require(self, role: Role) -> None:
        """For an endpoint or a command. Most reach the whole tenant, so a token's limits count."""
        if not self.may(role):
            raise Forbidden(f"This needs the {role} role, and {self.user} is a {self.role}.")
        if self.account and role != "submitter":
            raise Forbidden("A buyer's token only submits requests, whatever its role.")
        if self.own_accounts and role in ("manager", "admin"):
            raise Forbidden(f"This concerns every account, and {self.user} is held to their own.")
