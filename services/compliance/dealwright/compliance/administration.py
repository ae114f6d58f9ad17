"""Changes to a tenant: adding it, its mode, and its document."""

import asyncio
from contextlib import suppress

from dealwright.compliance.document import read_document
from dealwright.compliance.grants import require_may_publish, require_may_set_mode
from dealwright.compliance.suggestions import with_suggestion
from dealwright.contracts.access import Principal
from dealwright.contracts.administration import (
    AddTenant,
    ApplySuggestion,
    Draft,
    SetMode,
    SetPolicy,
)
from dealwright.contracts.problems import Conflict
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
    def change(tenant: Tenant) -> list[ModeChanged]:
        if tenant.mode == command.mode:
            return []
        require_may_set_mode(who, command.mode, tenant)
        return [ModeChanged(mode=command.mode)]

    return await context.tenants.update(who.tenant, change, actor=who.user)


async def set_policy(command: SetPolicy, who: Principal, context: Context) -> Tenant:
    document = await asyncio.to_thread(read_document, command.text)

    def put_in_force(tenant: Tenant) -> list[PolicySet]:
        if tenant.policy_version and tenant.text == command.text:
            return []
        if command.replaces not in (None, tenant.policy_version):
            raise Conflict(
                f"You edited version {command.replaces}, and version {tenant.policy_version} is "
                "in force now. Load that one, and make your change again."
            )
        if command.replaces is None:
            _require_nothing_forgotten(document, tenant)
        require_may_publish(who, document, tenant)
        return [PolicySet(text=command.text, document=document)]

    return await context.tenants.update(who.tenant, put_in_force, actor=who.user)


def _require_nothing_forgotten(document: Document, tenant: Tenant) -> None:
    """A document replaces the last one whole, which is easy to take for a patch."""
    for part in Document.model_fields:
        left_out = part not in document.model_fields_set
        if left_out and getattr(tenant, part) != getattr(document, part):
            raise Conflict(
                f"This document has no `{part}`, so the one in force would be lost. Make your "
                f"change in what `dealwright policy show` prints, or write `{part}: {{}}`."
            )


async def apply_suggestion(command: ApplySuggestion, who: Principal, context: Context) -> Draft:
    text = await asyncio.to_thread(with_suggestion, command.text, command.setting, command.value)
    return Draft(text=text)
