"""Takes people's commands to the rules, and the rules' events to the log."""

from datetime import UTC, datetime

from dealwright.compliance.authority import require_access
from dealwright.compliance.decisions import decide, preview
from dealwright.compliance.recovery import cancel, redrive
from dealwright.contracts.access import Principal
from dealwright.contracts.decisions import (
    CancelRun,
    DecideReview,
    Preview,
    PreviewDecision,
    RedriveRun,
)
from dealwright.contracts.problems import Conflict
from dealwright.contracts.run import Run
from dealwright.contracts.suppression import AddressSuppressed, suppression
from dealwright.runtime.claims import claim_once
from dealwright.runtime.context import Context


async def decide_review(command: DecideReview, who: Principal, context: Context) -> Run:
    if command.decision.action == "dismiss":
        await _honour_opt_out(command.run, who, context)
    run = await context.runs.update(
        who.tenant,
        command.run,
        lambda run, tenant: decide(run, command.decision, who, tenant, datetime.now(UTC)),
        actor=who.user,
    )
    if command.decision.action == "approve" and run.clearance is None:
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
    await _honour_opt_out(command.run, who, context)
    return await context.runs.update(
        who.tenant, command.run, lambda run, _: cancel(run, who, command.note), actor=who.user
    )


async def _honour_opt_out(id: str, who: Principal, context: Context) -> None:
    """Comes before the run is closed, so after a crash in between it is still in the inbox."""
    run = await context.runs.load(who.tenant, id)
    if run.attention == "opt_out" and not run.erased:
        require_access(who, run)
        key = suppression(context.signer.person(run.tenant, run.request.email))
        event = AddressSuppressed(cause="unsubscribed")
        await claim_once(context.log, run.tenant, key, event, who.user)
