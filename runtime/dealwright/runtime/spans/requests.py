"""A span for each request that can change something, under the caller's `traceparent`."""

from opentelemetry.trace import SpanKind, StatusCode
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealwright.runtime.telemetry import NEW_TRACE, span

_CHANGING = ("POST", "PUT", "PATCH", "DELETE")


def trace_requests(app: ASGIApp) -> ASGIApp:
    async def traced(scope: Scope, receive: Receive, send: Send) -> None:
        if (method := scope.get("method", "")) not in _CHANGING:
            return await app(scope, receive, send)
        parent = Headers(scope=scope).get("traceparent", NEW_TRACE)
        attributes = {"http.request.method": method}
        with span(method, attributes, parent=parent, kind=SpanKind.SERVER) as current:

            async def send_and_note(message: Message) -> None:
                if message["type"] == "http.response.start":
                    current.set_attribute("http.response.status_code", message["status"])
                    if message["status"] >= 500:
                        current.set_status(StatusCode.ERROR)
                await send(message)

            try:
                return await app(scope, receive, send_and_note)
            finally:
                # Only the route's template: a path or a query can hold a signed link.
                if route := scope.get("route"):
                    current.update_name(f"{method} {route.path}")
                    current.set_attribute("http.route", route.path)

    return traced
