"""Tokens, made here since `runtime.signing` would load the contracts for every command."""

import getpass
import re
import time
from datetime import timedelta
from typing import Any

from dealwright.cli.app import DEFAULT_TENANT
from dealwright.cli.errors import Failure


def sign(
    secret: str,
    tenant: str | None = None,
    user: str | None = None,
    role: str = "admin",
    lifetime: timedelta = timedelta(hours=12),
    **limits: Any,
) -> str:
    import jwt

    if tenant and not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", tenant):
        raise Failure(f"A tenant's name is up to 63 of a-z, 0-9, - and _, which {tenant!r} is not.")
    who = {"tenant": tenant or DEFAULT_TENANT, "user": user or getpass.getuser(), "role": role}
    expiry = int(time.time() + lifetime.total_seconds())
    given = {name: value for name, value in limits.items() if value}
    return jwt.encode({**who, **given, "aud": "api", "exp": expiry}, secret, "HS256")


def vetted(token: str, tenant: str | None, user: str | None) -> str:
    """The token decides who acts, so an option that says otherwise must not pass in silence."""
    import jwt

    try:
        claims = jwt.decode(token.strip(), options={"verify_signature": False})
    except jwt.InvalidTokenError:
        raise Failure("Set DEALWRIGHT_TOKEN to a token from `dealwright token`.") from None
    for claim, asked in (("tenant", tenant), ("user", user)):
        if asked and claims.get(claim) != asked:
            raise Failure(f"DEALWRIGHT_TOKEN is for the {claim} {claims.get(claim)}, not {asked}.")
    return token.strip()
