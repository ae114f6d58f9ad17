"""What the ERP is told. The same events always give the same messages, so a retry is harmless."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from dealwright.contracts.event import Recorded
from dealwright.contracts.quotes import ErpNotified, QuoteCommitted
from dealwright.contracts.run import Run, evolve

_INTERNAL = {"lines": {"__all__": {"unit_cost", "stock"}}}


class ErpMessage(NamedTuple):
    id: str
    payload: dict[str, Any]


def untold(events: Iterable[Recorded]) -> list[ErpMessage]:
    """The messages not yet sent, in order. A quote may be replaced while the ERP is down."""
    messages: list[ErpMessage] = []
    run = None
    for recorded in events:
        was_withdrawn = run and run.withdrawn
        run = evolve(run, [recorded])
        if isinstance(recorded.event, ErpNotified):
            messages.clear()
        elif isinstance(recorded.event, QuoteCommitted):
            messages.append(_committed(run))
        elif run.withdrawn and not was_withdrawn:
            messages.append(_withdrawn(run))
    return messages


def _committed(run: Run) -> ErpMessage:
    assert run.committed and run.proposal and run.proposal.quote
    data = {
        **run.committed.model_dump(),
        "account": run.account and {"id": run.account.id, "name": run.account.name},
        "buyer": {"email": run.request.email, "name": run.request.name},
        "valid_until": run.proposal.valid_until,
        "approved_by": run.approved_by,
        "quote": run.proposal.quote.model_dump(mode="json", exclude=_INTERNAL),
    }
    return ErpMessage(_id(run), _payload(run, "committed", data))


def _withdrawn(run: Run) -> ErpMessage:
    assert run.committed
    data = {"number": run.committed.number, "hash": run.committed.hash, "cause": run.withdrawn}
    return ErpMessage(f"{_id(run)}_withdrawn", _payload(run, "withdrawn", data))


def _id(run: Run) -> str:
    """Standard Webhooks joins the id to what it signs with a full stop, so the id has none."""
    assert run.committed
    return f"quote_{run.tenant}_{run.committed.number}".replace(".", "_")


def _payload(run: Run, happened: str, data: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": f"dealwright.quote.{happened}.v1",
        "timestamp": run.updated_at,
        "tenant": run.tenant,
        "run": {"id": run.id},
        "data": data,
    }
