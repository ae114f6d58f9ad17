"""The ERP agent: hands a committed quote to the tenant's ERP. It never holds up the mail."""

from datetime import datetime
from typing import Any

from dealwright.contracts.event import Recorded
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.quotes import ErpNotified, QuoteCommitted
from dealwright.contracts.run import Run, evolve
from dealwright.delivery.webhooks import send_webhook
from dealwright.runtime.agent import agent
from dealwright.runtime.step import Step

_MINUTE, _HOUR = 60, 3600
_BACK_OFF = (1, 5, 30, 2 * _MINUTE, 10 * _MINUTE, 30 * _MINUTE, *(n * _HOUR for n in (1, 2, 5, 10)))
_INTERNAL = {"lines": {"__all__": {"unit_cost", "stock"}}}


@agent(outside=True, retry_after=_BACK_OFF)
async def erp(run: Run, step: Step) -> ErpNotified:
    context = step.context
    if (to := context.settings.destinations(run.tenant).erp_webhook) is None:
        return ErpNotified()
    events = await context.runs.events(run.tenant, run.id)
    id = None
    # A quote can be changed and committed again while the ERP is down. It gets each, in order.
    for committed in _not_yet_notified(events[: run.version]):
        then = evolve(None, events[: committed.version])
        if then.committed and then.proposal:
            id = f"quote_{run.tenant}_{then.committed.number}".replace(".", "_")
            payload = _payload(then, then.committed, then.proposal, committed.time)
            await send_webhook(context, to, id, payload)
    return ErpNotified(webhook_id=id)


def _not_yet_notified(events: list[Recorded]) -> list[Recorded]:
    told = max((each.version for each in events if isinstance(each.event, ErpNotified)), default=0)
    return [each for each in events[told:] if isinstance(each.event, QuoteCommitted)]


def _payload(
    run: Run, committed: QuoteCommitted, proposal: Proposal, time: datetime
) -> dict[str, Any]:
    return {
        "type": "dealwright.quote.committed.v1",
        "timestamp": time,
        "tenant": run.tenant,
        "run": {"id": run.id},
        "data": {
            **committed.model_dump(),
            "account": run.account and {"id": run.account.id, "name": run.account.name},
            "buyer": {"email": run.request.email, "name": run.request.name},
            "valid_until": proposal.valid_until,
            "approved_by": run.clearance and run.clearance.by,
            "quote": proposal.quote and proposal.quote.model_dump(mode="json", exclude=_INTERNAL),
        },
    }
