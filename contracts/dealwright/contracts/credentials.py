"""API keys and sign-in links. The log holds their ids, never what their holders present."""

from datetime import datetime

from dealwright.contracts.access import Role
from dealwright.contracts.event import Event
from dealwright.contracts.tenant import Tenant, TenantEvent
from dealwright.contracts.values import Code


class KeyCreated(TenantEvent, name="key.created", by=["gateway"]):
    """An admin made an API key for a form or a script."""

    id: Code
    name: Code
    role: Role
    account: Code | None = None
    expires_at: datetime | None = None


class KeyRevoked(TenantEvent, name="key.revoked", by=["gateway"]):
    """An API key is good for nothing any more."""

    id: Code

    def change(self, tenant: Tenant) -> None:
        tenant.revoked_keys |= {self.id}


class SignedIn(Event, name="user.signed_in", by=["gateway"]):
    """A sign-in link was used. Each link has a stream, which only one append can begin."""

    role: Role
