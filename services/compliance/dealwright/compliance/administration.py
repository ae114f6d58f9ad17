"""Changes to a tenant: adding it, its mode, and its document."""

from contextlib import suppress

import yaml

from dealwright.contracts.access import Principal
from dealwright.contracts.administration import AddTenant, SetMode, SetPolicy
from dealwright.contracts.tenant import (
    TENANT_STREAM,
    Document,
    ModeChanged,
    PolicySet,
    Tenant,
    TenantAdded,
)
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused
from dealwright.runtime.log import Append


async def add_tenant(command: AddTenant, who: Principal, context: Context) -> Tenant:
    with suppress(Refused):
        await context.log.append(Append(who.tenant, TENANT_STREAM, 0, [TenantAdded()], who.user))
    return await context.tenants.fresh(who.tenant)


async def set_mode(command: SetMode, who: Principal, context: Context) -> Tenant:
    return await context.tenants.update(
        who.tenant,
        lambda tenant: [] if tenant.mode == command.mode else [ModeChanged(mode=command.mode)],
        actor=who.user,
    )


async def set_policy(command: SetPolicy, who: Principal, context: Context) -> Tenant:
    event = PolicySet(text=command.text, document=Document(**yaml.safe_load(command.text)))
    return await context.tenants.update(
        who.tenant, lambda tenant: [] if tenant.text == event.text else [event], actor=who.user
    )
