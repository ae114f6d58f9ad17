"""Looks at each HTTP response before a provider's SDK does, since the three differ in what they
keep of an error, and none limits a body."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx
import httpx2

from dealwright.runtime.models.failures import Misconfigured, NoAnswer, Passing

MAX_BYTES = 4_000_000


async def screen(response: Any) -> None:
    """A response hook for httpx and httpx2."""
    response.stream, status = _Limited(response.stream), response.status_code
    if status in (401, 403):
        raise Misconfigured(
            f"The provider refused the key ({status}). Set DEALWRIGHT_MODEL_API_KEY."
        )
    if status == 404 or 300 <= status < 400:
        raise Misconfigured(
            f"There is no such model at this address ({status}). "
            "Check DEALWRIGHT_MODEL and DEALWRIGHT_MODEL_BASE_URL."
        )
    if status in (408, 409, 429) or status >= 500:
        wait = _seconds(response.headers.get("Retry-After", ""))
        raise Passing(f"The provider answered {status}.", seconds=wait)
    if status >= 400:
        await response.aread()
        said = "".join(filter(str.isprintable, response.text[:300]))
        raise NoAnswer(f"The provider refused the request ({status}): {said}")


def _seconds(retry_after: str) -> float | None:
    """RFC 9110 allows a number of seconds, or a date."""
    if retry_after.replace(".", "", 1).isdecimal():
        return float(retry_after)
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    return None


class _Limited(httpx.AsyncByteStream, httpx2.AsyncByteStream):
    def __init__(self, stream: httpx.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MAX_BYTES:
                raise NoAnswer(f"The reply went on past {MAX_BYTES:,} bytes.", billed=True)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
