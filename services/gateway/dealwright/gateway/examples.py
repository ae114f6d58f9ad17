"""Reviewers' edits, and the writer's examples."""

from typing import Annotated

from fastapi import APIRouter, Query

from dealwright.contracts.examples import (
    DropExample,
    Edits,
    Examples,
    ListEdits,
    ListExamples,
    PickExample,
)
from dealwright.gateway.callers import Admin, Manager

router = APIRouter(prefix="/v1", tags=["examples"])


@router.get("/edits")
async def list_edits(command: Annotated[ListEdits, Query()], caller: Manager) -> Edits:
    """Before-and-after pairs, oldest first. Ask again `after` its `next` until that is null."""
    return await caller.send(command)


@router.get("/examples")
async def list_examples(caller: Manager) -> Examples:
    return await caller.send(ListExamples())


@router.post("/examples")
async def pick_example(command: PickExample, caller: Admin) -> Examples:
    """Show the writer's model this run's edit, with its details stripped."""
    return await caller.send(command)


@router.delete("/examples/{run}")
async def drop_example(run: str, caller: Admin) -> Examples:
    return await caller.send(DropExample(run=run))
