"""One-time sign-in links. OpenID Connect ends in one too, so no token is ever in a URL."""

import secrets
import time
from datetime import UTC, datetime, timedelta

from fastapi import APIRouter, Request
from pydantic import BaseModel

from dealwright.contracts.access import Principal
from dealwright.contracts.credentials import SignedIn
from dealwright.contracts.problems import Forbidden, Unauthenticated
from dealwright.gateway.callers import Anyone
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Refused
from dealwright.runtime.http import context_of
from dealwright.runtime.log import Append

router = APIRouter(prefix="/v1", tags=["access"])

_LINK_LASTS = timedelta(hours=1)
_TOKEN_LASTS = timedelta(hours=12)


class WaysIn(BaseModel):
    oidc: bool


class Link(BaseModel):
    url: str
    expires_at: datetime


class LinkCode(BaseModel):
    code: str


class Session(BaseModel):
    token: str
    who: Principal


@router.get("/me")
async def get_me(caller: Anyone) -> Principal:
    return caller.who


@router.get("/sign-in")
async def get_ways_in(request: Request) -> WaysIn:
    return WaysIn(oidc=context_of(request, "gateway").settings.oidc is not None)


@router.post("/sign-in/links", status_code=201)
async def create_link(caller: Anyone) -> Link:
    """Signs a browser in as the caller, once, and for no longer than the caller's token lasts."""
    if caller.who.key:
        raise Forbidden("An API key cannot sign a person in. Use a person's token.")
    return await link(caller.context, caller.who, _LINK_LASTS)


@router.post("/sign-in")
async def sign_in(body: LinkCode, request: Request) -> Session:
    context = context_of(request, "gateway")
    if not body.code.isascii():
        raise Unauthenticated("That is not the code of a sign-in link.")
    claims = context.signer.verify("sign-in", body.code)
    who = Principal(**claims["who"])
    try:
        used = [SignedIn(role=who.role)]
        await context.log.append(Append(who.tenant, f"sign-in:{claims['jti']}", 0, used, who.user))
    except Refused:
        raise Unauthenticated("This link has been used. Get another: dealwright login") from None
    token = context.signer.token(who, _at_most(_TOKEN_LASTS, who))
    return Session(token=token, who=context.signer.principal(token))


async def link(context: Context, who: Principal, lasts: timedelta) -> Link:
    await context.tenants.get(who.tenant)
    lasts = _at_most(lasts, who)
    claims = {"who": who.model_dump(exclude_defaults=True), "jti": secrets.token_hex(12)}
    # A fragment reaches no server's log, and a link scanner's GET does not use it up.
    url = f"{context.settings.base_url}/#sign-in={context.signer.sign('sign-in', claims, lasts)}"
    return Link(url=url, expires_at=datetime.now(UTC) + lasts)


def _at_most(lasts: timedelta, who: Principal) -> timedelta:
    return min(lasts, timedelta(seconds=who.expires - time.time())) if who.expires else lasts
