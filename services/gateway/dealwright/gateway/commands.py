"""The endpoints that pass a command to the service that handles it."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from dealwright.contracts.catalogue import ProductsFound, SearchProducts
from dealwright.contracts.decisions import (
    CancelRun,
    DecideReview,
    Decision,
    Preview,
    PreviewDecision,
    RedriveRun,
    ReviewNote,
)
from dealwright.contracts.erasure import ForgetPerson, Forgotten, SweepLog, Swept
from dealwright.contracts.examples import (
    DropExample,
    Edits,
    Examples,
    ListEdits,
    ListExamples,
    PickExample,
)
from dealwright.contracts.run import Run
from dealwright.gateway.callers import Admin, Manager, Reviewer, Viewer

router = APIRouter(prefix="/v1")


@router.post("/runs/{id}/review", tags=["reviews"])
async def decide_review(id: str, decision: Decision, caller: Reviewer) -> Run:
    """409 if the hash is outdated or the review is closed; 403 if the caller lacks authority."""
    return await caller.send(DecideReview(run=id, decision=decision))


@router.post("/runs/{id}/review/preview", tags=["reviews"])
async def preview_decision(id: str, decision: Decision, caller: Reviewer) -> Preview:
    """What an edit or an approval would come to under the policy in force. Stores nothing."""
    return await caller.send(PreviewDecision(run=id, decision=decision))


@router.post("/runs/{id}/redrive", tags=["reviews"])
async def redrive_run(id: str, caller: Reviewer) -> Run:
    """Let the agents that failed try again."""
    return await caller.send(RedriveRun(run=id))


@router.post("/runs/{id}/cancel", tags=["reviews"])
async def cancel_run(
    id: str, caller: Reviewer, note: Annotated[ReviewNote, Body(embed=True)] = ""
) -> Run:
    """End the run. What it has already done stands."""
    return await caller.send(CancelRun(run=id, note=note))


@router.get("/products", tags=["catalogue"])
async def search_products(
    caller: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words of a SKU, name or alias.")] = "",
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> ProductsFound:
    """The products that can be quoted today, in the order of their SKUs."""
    return await caller.send(SearchProducts(words=q, limit=limit))


@router.get("/edits", tags=["examples"])
async def list_edits(command: Annotated[ListEdits, Query()], caller: Manager) -> Edits:
    """Before-and-after pairs, oldest first. Ask again `after` its `next` until that is null."""
    return await caller.send(command)


@router.get("/examples", tags=["examples"])
async def list_examples(caller: Manager) -> Examples:
    return await caller.send(ListExamples())


@router.post("/examples", tags=["examples"])
async def pick_example(command: PickExample, caller: Admin) -> Examples:
    """Show the writer's model this run's edit, with its details stripped."""
    return await caller.send(command)


@router.delete("/examples/{run}", tags=["examples"])
async def drop_example(run: str, caller: Admin) -> Examples:
    return await caller.send(DropExample(run=run))


class Erasure(Forgotten, Swept):
    pass


# The address travels in the body, so that no proxy logs it.
@router.post("/erasures", tags=["operations"])
async def erase_person(person: ForgetPerson, caller: Admin) -> Erasure:
    """Remove a person from the graph, the log and the views, for good. Safe to repeat."""
    forgotten = await caller.send(person)
    return Erasure(**dict(forgotten), **dict(await caller.send(SweepLog())))
