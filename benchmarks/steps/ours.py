"""The lead line's six agents, each with a fixed result, on the shipped runtime and defaults."""

import asyncio
import sys
from datetime import UTC, datetime, timedelta
from heapq import heappop, heappush

import uvloop
from nats.aio.msg import Msg

from benchmarks.contest import compete
from benchmarks.steps import PAYLOAD, TENANTS
from dealwright.compliance.administration import add_tenant
from dealwright.contracts.access import Principal
from dealwright.contracts.administration import AddTenant
from dealwright.contracts.delivery import MailSent
from dealwright.contracts.event import Event
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.proposal import Proposal, ProposalDrafted
from dealwright.contracts.requests import LeadReceived, Request, Source
from dealwright.contracts.research import Fact, LeadEnriched, Profile, ResearchCompleted
from dealwright.contracts.reviews import Clearance, ProposalApproved
from dealwright.contracts.run import Run
from dealwright.infra.services import select
from dealwright.runtime.admission import start_run
from dealwright.runtime.agent import Agent, agent
from dealwright.runtime.context import Context
from dealwright.runtime.process import running
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings
from dealwright.runtime.step import Step

TENANT = "bench"
_FACTS = (Fact(id="f1", kind="note", text=PAYLOAD),)
_CLEARANCE = Clearance(
    hash="", policy_version=0, mode="review", expires_at=datetime.now(UTC) + timedelta(days=1)
)
# `MailSent` has no text, so this step carries the last one's payload too.
_APPROVED = ProposalApproved(clearance=_CLEARANCE, note=PAYLOAD * 2)


def fixed(name: str, result: Event) -> Agent:
    async def act(run: Run, step: Step) -> Event:
        return result

    return Agent(name, act, retry_after=(), outside=False)


@agent()
async def delivery(run: Run, step: Step) -> None:
    await step.finish(MailSent())
    await step.context.nats.publish(run.request.title, run.id.encode())


SERVICES = [
    Service("gateway"),
    Service("notifier"),  # Only its login, to see how far the views have come.
    Service(
        "research",
        [
            fixed("research", ResearchCompleted(facts=_FACTS)),
            fixed("enrichment", LeadEnriched(profile=Profile(), facts=_FACTS)),
        ],
    ),
    Service(
        "strategist",
        [
            fixed("strategist", PlanMade(plan=Plan(rationale=PAYLOAD))),
            fixed("writer", ProposalDrafted(proposal=Proposal(kind="answer", body=PAYLOAD))),
        ],
    ),
    Service("compliance", [fixed("gate", _APPROVED)]),
    Service("delivery", [delivery]),
]


async def notifier_caught_up(context: Context) -> None:
    while await context.db.pool.fetch("SELECT FROM trailing_views()"):  # noqa: ASYNC110
        await asyncio.sleep(0.005)


async def main(*here: str) -> None:
    """Runs the agents, and the named services beside them."""
    async with running([*SERVICES, *select(here)], Settings()) as process:
        gateway = process.contexts["gateway"]
        tenants = [TENANT, *(f"other{number}" for number in range(1, TENANTS))]
        for tenant in tenants:
            admin = Principal(tenant=tenant, user="bench", role="admin")
            await add_tenant(AddTenant(), admin, process.contexts["compliance"])
        # The next tenant gets runs only when those before it have used up their allowance.
        room = sorted(tenants * gateway.settings.live_allowance)
        waiting: dict[str, asyncio.Future[None]] = {}

        async def finished(message: Msg) -> None:
            waiting.setdefault(message.data.decode(), asyncio.Future()).set_result(None)

        inbox = gateway.nats.new_inbox()
        await gateway.nats.subscribe(inbox, cb=finished)
        request = Request(email="lead@bench.example", title=inbox, message=PAYLOAD)
        lead = LeadReceived(request=request, source=Source(kind="api"))

        async def one_run() -> None:
            run, _ = await start_run(gateway, heappop(room), lead, actor="bench")
            await waiting.setdefault(run.id, asyncio.Future())
            del waiting[run.id]
            heappush(room, run.tenant)

        await compete(one_run, lambda: notifier_caught_up(process.contexts["notifier"]))


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
