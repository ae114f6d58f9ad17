"""An OpenAI-compatible server that takes one second, and counts the calls that it holds."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass, field

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from dealwright.infra.drill.peers import COMPLETION

_GATHER_SECONDS = 45  # Short of the time-out of a call.


@dataclass
class Calls:
    wanted: int = 0
    held: int = 0
    most: int = 0
    gathered: asyncio.Event = field(default_factory=asyncio.Event)


app, calls = FastAPI(), Calls()
app.get("/readyz")(lambda: "ready")


@app.post("/v1/chat/completions")
async def complete(request: Request) -> JSONResponse:
    await request.body()
    calls.held += 1
    calls.most = max(calls.most, calls.held)
    if calls.held >= calls.wanted:
        calls.gathered.set()
    with suppress(TimeoutError):
        await asyncio.wait_for(calls.gathered.wait(), _GATHER_SECONDS)
    await asyncio.sleep(1)
    calls.held -= 1
    return JSONResponse(COMPLETION)


@app.put("/gather/{wanted}")
async def gather(wanted: int) -> None:
    """The next calls wait until there are this many."""
    calls.wanted, calls.most = wanted, 0
    calls.gathered.clear()


@app.get("/most")
async def most() -> int:
    return calls.most


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[-1]), log_level="error", backlog=4096)
