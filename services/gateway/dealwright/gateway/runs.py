"""A run and its events, straight from the log."""

from datetime import datetime
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from dealwright.contracts.run import Run
from dealwright.gateway.callers import Viewer
from dealwright.gateway.threads import thread_runs

router = APIRouter(prefix="/v1", tags=["runs"])


class RunEvent(BaseModel):
    type: str
    version: int
    position: int
    time: datetime
    actor: str
    cause: int | None
    traceparent: str | None
    data: dict[str, Any]


@router.get("/runs/{id}")
async def get_run(id: str, caller: Viewer) -> Run:
    return await caller.context.runs.load(caller.who.tenant, id)


@router.get("/runs/{id}/events")
async def get_run_events(id: str, caller: Viewer) -> list[RunEvent]:
    return [
        RunEvent(
            type=f"dealwright.{recorded.event.TYPE}",
            version=recorded.version,
            position=recorded.position,
            time=recorded.time,
            actor=recorded.actor,
            cause=recorded.cause,
            traceparent=recorded.traceparent,
            data=recorded.event.model_dump(mode="json", exclude={"salt"}),
        )
        for recorded in await caller.context.runs.events(caller.who.tenant, id)
    ]


@router.get("/threads/{id}")
async def get_thread(id: str, caller: Viewer) -> list[Run]:
    """The runs of a thread, oldest first."""
    return await thread_runs(caller.context, caller.who.tenant, id)
