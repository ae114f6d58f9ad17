"""The follow-up agent: starts the thread's next run when a mail has gone unanswered."""

from datetime import datetime

from dealwright.contracts.follow_ups import FollowUps
from dealwright.contracts.requests import Source
from dealwright.contracts.run import Run
from dealwright.contracts.suppression import suppression
from dealwright.contracts.threads import FollowUpSettled, FollowUpStarted, replied
from dealwright.runtime.admission import start_run
from dealwright.runtime.agent import agent
from dealwright.runtime.guards import Refused
from dealwright.runtime.step import Step


def follow_up_time(run: Run, follow_ups: FollowUps, sent_at: datetime) -> datetime | None:
    return follow_ups.next_after(sent_at) if _has_one_left(run, follow_ups) else None


def _has_one_left(run: Run, follow_ups: FollowUps) -> bool:
    return run.line in ("lead", "follow_up") and run.follow_up_number < follow_ups.count


@agent(outside=True)
async def follow_up(run: Run, step: Step) -> FollowUpSettled:
    if run.erased or not run.proposal or not _has_one_left(run, step.tenant.playbook.follow_ups):
        return FollowUpSettled()
    source = Source(
        kind="timer",
        address_trusted=run.source.address_trusted,
        account=run.source.account,
        submitted_by=run.source.submitted_by,
        references=(*run.source.references, *filter(None, [run.message_id])),
    )
    request = run.request.model_copy(update={"subject": run.proposal.subject})
    event = FollowUpStarted(
        request=request, source=source, thread=run.thread, number=run.follow_up_number + 1
    )
    person = step.context.signer.person(run.tenant, run.request.email)
    try:
        started = await start_run(
            step.context,
            run.tenant,
            event,
            actor=step.agent,
            key=f"follow_up:{run.id}",
            absent=(replied(run.thread), suppression(person)),
        )
    except Refused:
        return FollowUpSettled()
    return FollowUpSettled(run=started.run.id)
