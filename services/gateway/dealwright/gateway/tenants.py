"""The caller's tenant: its mode, and its policy and playbook."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Header
from fastapi.responses import StreamingResponse

from dealwright.contracts.administration import (
    AddTenant,
    ApplySuggestion,
    Draft,
    SetMode,
    SetPolicy,
)
from dealwright.contracts.backtests import Backtest, RejudgeRuns, Trial
from dealwright.contracts.tenant import Tenant, document_schema
from dealwright.gateway.callers import Admin, Manager, Viewer
from dealwright.runtime.http import Caller

router = APIRouter(prefix="/v1", tags=["tenant"])

_JSON_LINES = "application/x-ndjson"


@router.get("/tenant")
async def get_tenant(caller: Viewer) -> Tenant:
    return await caller.context.tenants.fresh(caller.who.tenant)


@router.put("/tenant")
async def add_tenant(caller: Admin) -> Tenant:
    return await caller.send(AddTenant())


@router.put("/mode")
async def set_mode(command: SetMode, caller: Manager) -> Tenant:
    return await caller.send(command)


@router.put("/policy")
async def set_policy(command: SetPolicy, caller: Manager) -> Tenant:
    """A mistake is 422, with one line for each, and changes nothing."""
    return await caller.send(command)


@router.get("/policy/schema")
async def get_policy_schema(caller: Viewer) -> dict[str, Any]:
    """The JSON Schema of the document, for an editor."""
    return document_schema()


@router.post("/policy/suggestion")
async def apply_suggestion(command: ApplySuggestion, caller: Manager) -> Draft:
    """The document with one of the funnel's suggestions written in. Stores nothing."""
    return await caller.send(command)


@router.post("/policy/backtest", response_model=Backtest)
async def backtest_policy(
    trial: Trial, caller: Manager, accept: Annotated[str, Header()] = ""
) -> Backtest | StreamingResponse:
    """Replay past proposals under a document. Stores nothing.

    With `Accept: application/x-ndjson`, each line is the count so far, and the last has `done`.
    """
    # Before the answer begins, so that a mistake in the document is still a 422.
    total = await _with_next_page(Backtest(), trial, caller)
    if _JSON_LINES in accept:
        return StreamingResponse(_progress(total, trial, caller), media_type=_JSON_LINES)
    while not total.done:
        total = await _with_next_page(total, trial, caller)
    return total


async def _progress(total: Backtest, trial: Trial, caller: Caller) -> AsyncIterator[str]:
    while not total.done:
        yield total.model_copy(update={"differences": ()}).model_dump_json() + "\n"
        total = await _with_next_page(total, trial, caller)
    yield total.model_dump_json() + "\n"


async def _with_next_page(total: Backtest, trial: Trial, caller: Caller) -> Backtest:
    rest = trial.model_copy(update={"runs": trial.runs - total.runs})
    return total.plus(await caller.send(RejudgeRuns(trial=rest, before=total.older)))
