"""The A2A SDK is slow to import, so a process does that at its first use, off the event loop."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

from google.protobuf.json_format import MessageToJson

from dealwright.runtime.context import Context

if TYPE_CHECKING:
    from a2a.types import Part


@asynccontextmanager
async def a2a_sdk(_: Context) -> AsyncIterator[None]:
    """After `await context.resource(a2a_sdk)`, a module that uses the SDK imports quickly."""
    for module in ("a2a.client", "a2a.server.routes"):
        await asyncio.to_thread(import_module, module)
    from a2a.utils.telemetry import disable_tracing

    # Its spans and its log lines quote messages, which are personal.
    disable_tracing()
    logging.getLogger("a2a").setLevel(logging.CRITICAL)
    yield


def data_in(parts: Iterable["Part"]) -> list[Any]:
    """The values of the data parts. Protobuf made every number a float; whole ones are restored."""
    values = (MessageToJson(part.data) for part in parts if part.HasField("data"))
    return [json.loads(value, parse_float=_number) for value in values]


def _number(written: str) -> int | float:
    number = float(written)
    return int(number) if number.is_integer() else number
