"""Takes people's commands to the rules, and the rules' events to the log."""

from datetime import UTC, datetime

from dealwright.compliance.decisions import decide, preview
from dealwright.compliance.objections import settle
from dealwright.compliance.recovery import cancel, redrive
from dealwright.contracts.access import Principal
from dealwright.contracts.decisions import (
    CancelRun,
    DecideReview,
    Preview,
    PreviewDecision,
    RedriveRun,
)
from dealwright.contracts.event import Event
from dealwright.contracts.problems import Conflict
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.runtime.context import Context
from dealwright.runtime.guards import UNGUARDED


async def decide_review(command: DecideReview, who: Principal, context: Context) -> Run:
    def decided(run: Run, tenant: Tenant) -> list[Event]:
        return decide(run, command.decision, who, tenant, datetime.now(UTC))

    action, guards = command.decision.action, UNGUARDED
    if action in ("dismiss", "reopen"):
        run = await context.runs.load(who.tenant, command.run)
        decided(run, await context.tenants.fresh(who.tenant))  # Settle nothing that it refuses.
        guards = await settle(run, context, who.user, upheld=action == "dismiss")
    run = await context.runs.update(who.tenant, command.run, decided, actor=who.user, guards=guards)
    if action == "approve" and run.clearance is None:
        raise Conflict("The policy has gained a check. The run returns to review after it.")
    return run


async def preview_decision(command: PreviewDecision, who: Principal, context: Context) -> Preview:
    run = await context.runs.load(who.tenant, command.run)
    tenant = await context.tenants.fresh(who.tenant)
    return preview(run, command.decision, who, tenant, datetime.now(UTC))


async def redrive_run(command: RedriveRun, who: Principal, context: Context) -> Run:
    return await context.runs.update(
        who.tenant, command.run, lambda run, tenant: redrive(run, who, tenant), actor=who.user
    )


async def cancel_run(command: CancelRun, who: Principal, context: Context) -> Run:
    return await context.runs.update(
        who.tenant, command.run, lambda run, _: cancel(run, who, command.note), actor=who.user
    )
