"""The limit on a request's body. It is checked as the body is read, so refusal is quick."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 1_000_000
_LIMIT = "dealwright.body_limit"


def allow_body(request: Request, limit: int) -> None:
    """For an endpoint that takes uploads, before it reads the body itself."""
    request.scope[_LIMIT][0] = limit


def limit_bodies(app: ASGIApp) -> ASGIApp:
    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        limit = scope[_LIMIT] = [MAX_BODY]
        declared, size = int(Headers(scope=scope).get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            nonlocal size
            if declared <= limit[0]:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= limit[0]:
                    return message
            raise HTTPException(413, f"The body is over the limit of {limit[0]:,} bytes.")

        return await app(scope, receive_within_limit, send)

    return limited
