"""The caller's tenant: its mode, and its policy and playbook."""

from fastapi import APIRouter

from dealwright.contracts.administration import AddTenant, SetMode, SetPolicy
from dealwright.contracts.tenant import Tenant
from dealwright.gateway.callers import Admin, Manager, Viewer

router = APIRouter(prefix="/v1", tags=["tenant"])


@router.get("/tenant")
async def get_tenant(caller: Viewer) -> Tenant:
    return await caller.context.tenants.fresh(caller.who.tenant)


@router.put("/tenant")
async def add_tenant(caller: Admin) -> Tenant:
    return await caller.send(AddTenant())


@router.put("/mode")
async def set_mode(command: SetMode, caller: Manager) -> Tenant:
    return await caller.send(command)


@router.put("/policy")
async def set_policy(command: SetPolicy, caller: Manager) -> Tenant:
    return await caller.send(command)
