"""What people decide about a run."""

from typing import Annotated

from fastapi import APIRouter, Body

from dealwright.contracts.decisions import (
    CancelRun,
    DecideReview,
    Decision,
    Note,
    Preview,
    PreviewDecision,
    RedriveRun,
)
from dealwright.contracts.run import Run
from dealwright.gateway.callers import Reviewer

router = APIRouter(prefix="/v1/runs/{id}", tags=["reviews"])


@router.post("/review")
async def decide_review(id: str, decision: Decision, caller: Reviewer) -> Run:
    """409 if the hash is outdated or the review is closed; 403 if the caller lacks authority."""
    return await caller.send(DecideReview(run=id, decision=decision))


@router.post("/review/preview")
async def preview_decision(id: str, decision: Decision, caller: Reviewer) -> Preview:
    """What an edit or an approval would come to under the policy in force. Stores nothing."""
    return await caller.send(PreviewDecision(run=id, decision=decision))


@router.post("/redrive")
async def redrive_run(id: str, caller: Reviewer) -> Run:
    """Let the agents that failed try again."""
    return await caller.send(RedriveRun(run=id))


@router.post("/cancel")
async def cancel_run(
    id: str, caller: Reviewer, note: Annotated[Note, Body(embed=True)] = ""
) -> Run:
    """End the run. What it has already done stands."""
    return await caller.send(CancelRun(run=id, note=note))
