"""Asking a service that the operator configured, within limits of origin, time and size."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import httpx
from opentelemetry.trace import SpanKind

from dealwright.runtime.context import Context
from dealwright.runtime.models.budgets import OverBudget, reserve_tool_call
from dealwright.runtime.settings.remotes import Remote
from dealwright.runtime.step import Step
from dealwright.runtime.telemetry import span, trace_headers


class NoAnswer(Exception):
    """Its message is a sentence for the reviewer, and never quotes the service."""


@asynccontextmanager
async def calling(step: Step, tool: str, remote: Remote) -> AsyncIterator[httpx.AsyncClient]:
    """One tool call of the run's budget. Raises `NoAnswer`."""
    connections = await step.context.resource(_connections)
    try:
        seconds = (await reserve_tool_call(step, tool, remote.timeout)).seconds
    except OverBudget as over:
        raise NoAnswer(str(over)) from None
    # A client for each call, so that no cookie passes from one tenant's call to another's.
    http = httpx.AsyncClient(
        transport=_Limited(connections, remote), headers=remote.headers, timeout=None
    )
    with span(f"execute_tool {tool}", kind=SpanKind.CLIENT):
        http.headers.update(trace_headers() | {"Accept-Encoding": "identity"})
        try:
            async with asyncio.timeout(seconds):
                yield http
        except TimeoutError:
            raise NoAnswer(f"It did not answer within {seconds:.3g} seconds.") from None


@asynccontextmanager
async def _connections(_: Context) -> AsyncIterator[httpx.AsyncHTTPTransport]:
    async with httpx.AsyncHTTPTransport() as connections:
        yield connections


class _Limited(httpx.AsyncBaseTransport):
    """The limits sit below the client, so they also hold for a library that is handed it."""

    def __init__(self, connections: httpx.AsyncHTTPTransport, remote: Remote) -> None:
        self._connections, self._remote = connections, remote

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if _origin(request.url) != _origin(httpx.URL(self._remote.url)):
            raise NoAnswer("It points to another address than the configured one.")
        try:
            async with aclosing(await self._connections.handle_async_request(request)) as response:
                return httpx.Response(200, content=await self._body(response))
        except httpx.TransportError:
            raise NoAnswer("It could not be reached.") from None

    async def _body(self, response: httpx.Response) -> bytes:
        if not response.is_success:
            raise NoAnswer(f"It answered with HTTP {response.status_code}.")
        body = bytearray()
        # Raw, because a few compressed bytes can unpack to any size.
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > self._remote.max_bytes:
                raise NoAnswer(f"Its answer is over the limit of {self._remote.max_bytes:,} bytes.")
        return bytes(body)


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port
