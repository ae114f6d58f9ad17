"""API keys: tokens for forms and scripts, which last until they are revoked."""

import secrets
from datetime import UTC, datetime, timedelta

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from dealwright.contracts.access import Principal, Role
from dealwright.contracts.credentials import KeyCreated, KeyRevoked
from dealwright.contracts.problems import Forbidden, NotFound
from dealwright.contracts.tenant import TENANT_STREAM
from dealwright.gateway.callers import Admin
from dealwright.runtime.http import Caller

router = APIRouter(prefix="/v1/keys", tags=["access"])


class NewKey(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 ._-]{0,59}$")
    """What it is for, such as `website`. The log shows the key's acts as `key:website`."""
    role: Role = "submitter"
    account: str | None = Field(None, pattern=r"^[^\x00-\x1f]{1,200}$")
    """For a buyer's key: the CRM's id of the one account that it speaks for."""
    days: int | None = Field(None, ge=1, le=3650)
    """How long it lasts. By default, until it is revoked."""


class ApiKey(BaseModel):
    id: str
    name: str
    role: Role
    account: str | None
    created_at: datetime
    created_by: str
    expires_at: datetime | None
    revoked_at: datetime | None


class IssuedKey(BaseModel):
    key: ApiKey
    token: str = Field(description="It is not stored, so it is shown only this once.")


@router.get("")
async def list_keys(caller: Admin) -> list[ApiKey]:
    return list((await _keys(caller)).values())


@router.post("", status_code=201)
async def create_key(new: NewKey, caller: Admin) -> IssuedKey:
    context, who = caller.context, caller.who
    if who.key:
        raise Forbidden("A key cannot make keys, which would outlive its revocation.")
    id, lasts = secrets.token_hex(6), timedelta(new.days) if new.days else None
    expires_at = datetime.now(UTC) + lasts if lasts else None
    created = KeyCreated(id=id, expires_at=expires_at, **new.model_dump(exclude={"days"}))
    await context.tenants.update(who.tenant, lambda _: [created], actor=who.user)
    holder = Principal(
        tenant=who.tenant, user=f"key:{new.name}", role=new.role, account=new.account, key=id
    )
    return IssuedKey(key=(await _keys(caller))[id], token=context.signer.token(holder, lasts))


@router.delete("/{id}")
async def revoke_key(id: str, caller: Admin) -> ApiKey:
    """Every service refuses it within a second."""
    if id not in await _keys(caller):
        raise NotFound(f"There is no key {id[:40]!r}. List them: dealwright key list")
    await caller.context.tenants.update(
        caller.who.tenant,
        lambda tenant: [] if id in tenant.revoked_keys else [KeyRevoked(id=id)],
        actor=caller.who.user,
    )
    return (await _keys(caller))[id]


async def _keys(caller: Caller) -> dict[str, ApiKey]:
    keys = {}
    for recorded in await caller.context.log.load(caller.who.tenant, TENANT_STREAM):
        match event := recorded.event:
            case KeyCreated():
                keys[event.id] = ApiKey(
                    **dict(event),
                    created_at=recorded.time,
                    created_by=recorded.actor,
                    revoked_at=None,
                )
            case KeyRevoked():
                keys[event.id].revoked_at = recorded.time
    return keys
