"""Erasing a person. The address travels in the body, so that no proxy logs it."""

from fastapi import APIRouter

from dealwright.contracts.erasure import ForgetPerson, Forgotten, SweepLog, Swept
from dealwright.gateway.callers import Admin

router = APIRouter(prefix="/v1", tags=["operations"])


class Erasure(Forgotten, Swept):
    pass


@router.post("/erasures")
async def erase_person(person: ForgetPerson, caller: Admin) -> Erasure:
    """Remove a person from the graph, the log and the views, for good. Safe to repeat."""
    forgotten = await caller.send(person)
    return Erasure(**dict(forgotten), **dict(await caller.send(SweepLog())))
