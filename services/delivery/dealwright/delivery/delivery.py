"""The delivery agent: sends a cleared proposal, at most once.

The server accepts the recipient first. Then `delivery.started` is appended with a lease, under
guards, and only the attempt that appended it sends the data.
"""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

from dealwright.contracts.clearances import lapse, outdated_quote
from dealwright.contracts.delivery import (
    DeliveryLost,
    DeliveryPostponed,
    DeliveryStarted,
    MailRefused,
    MailSent,
)
from dealwright.contracts.event import Event
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.quotes import QuoteOutdated
from dealwright.contracts.reviews import ClearanceWithdrawn
from dealwright.contracts.run import Run
from dealwright.delivery.follow_up import follow_up_time
from dealwright.delivery.letters import letter, mailbox
from dealwright.delivery.limits import instead_of_sending, refund, send_guards
from dealwright.delivery.mime import OutgoingMail, encode, on_the_wire
from dealwright.delivery.refusals import blame
from dealwright.delivery.results import after_failure, record
from dealwright.delivery.smtp import NOT_SENT, Unanswered, mail_server
from dealwright.runtime.agent import agent
from dealwright.runtime.guards import Refused
from dealwright.runtime.step import Step


@agent(outside=True, retry_after=(1, 2, 4, 8, 15))
async def delivery(run: Run, step: Step) -> Event | list[Event] | None:
    if run.proposal is None or (to := on_the_wire(run.proposal.to)) is None:
        return MailRefused(code=553, answer="The recipient is not a mail address.")
    hours, now = step.tenant.playbook.sending_hours, _now()
    if not (run.traits.awaited or hours.include(now)):
        return DeliveryPostponed(cause="sending_hours", until=hours.earliest(now))
    return await _send_once(run.proposal, to, step)


async def _send_once(proposal: Proposal, to: str, step: Step) -> Event | list[Event] | None:
    """Gives the turn's result, or nothing if the send started and its outcome is recorded."""
    run, tenant, context = step.run, step.tenant, step.context
    destinations = context.settings.destinations(run.tenant)
    captured, bcc = destinations.smtp_is_sink, mailbox(destinations.mail_bcc).address
    person = context.signer.person(run.tenant, proposal.to)
    guards = send_guards(run, tenant.policy, person, captured)
    server = await mail_server(context, run.tenant)
    mail = await _build_mail(proposal, step)
    message = encode(mail)
    try:
        async with server.offer(mail.sender.address, to, bcc) as transaction:
            if withdrawal := _no_longer_cleared(proposal, step):
                return withdrawal
            until = _now() + timedelta(seconds=context.settings.delivery_lease)
            started = DeliveryStarted(hash=proposal.hash, message_id=mail.id, lease_until=until)
            await step.finish(started, guards=guards)
            await transaction.send(message, in_time=lambda: _now() < until)
    except Refused as refused:
        return instead_of_sending(refused, run, tenant.policy, person, _now())
    except Unanswered:
        await record([DeliveryLost()], step)
    except NOT_SENT as error:
        if step.run.lease_until:  # `delivery.started` ended the turn, so it cannot be retried.
            await record(await after_failure(error, step), step, refund(guards))
        elif step.last_attempt or blame(error) != "transient":
            return await after_failure(error, step)
        else:
            raise
    else:
        follow_up_at = None if captured else follow_up_time(run, tenant.playbook, _now())
        await record([MailSent(captured=captured, follow_up_at=follow_up_at)], step)
    return None


async def _build_mail(proposal: Proposal, step: Step) -> OutgoingMail:
    settings, signer = step.context.settings, step.context.signer
    write = partial(letter, step.run, proposal, step.tenant.company, settings, signer)
    return await asyncio.to_thread(write) if proposal.quote else write()  # A PDF takes a while.


def _no_longer_cleared(proposal: Proposal, step: Step) -> Event | None:
    if reason := outdated_quote(proposal, _now().date()):
        return QuoteOutdated(reasons=(reason,))
    if cause := lapse(step.run, step.tenant, _now()):
        return ClearanceWithdrawn(cause=cause)
    return None


def _now() -> datetime:
    return datetime.now(UTC)
