"""The delivery agent: sends a cleared proposal, at most once."""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

from aiosmtplib import SMTPException

from dealwright.contracts.clearances import lapse, run_out
from dealwright.contracts.delivery import DeliveryStarted, MailRefused, MailSent
from dealwright.contracts.event import Event
from dealwright.contracts.quotes import QuoteOutdated
from dealwright.contracts.reviews import ClearanceWithdrawn
from dealwright.contracts.run import Run
from dealwright.delivery.follow_up import follow_up_time
from dealwright.delivery.letters import letter, mailbox
from dealwright.delivery.limits import instead_of_sending, refund, send_guards
from dealwright.delivery.mime import encode, on_the_wire
from dealwright.delivery.results import after_failure, record
from dealwright.delivery.smtp import TooLate, Unanswered, mail_server
from dealwright.runtime.agent import agent
from dealwright.runtime.guards import UNGUARDED, Refused
from dealwright.runtime.step import Step


@agent(outside=True, retry_after=(1, 2, 4, 8, 15))
async def delivery(run: Run, step: Step) -> Event | list[Event] | None:
    context, tenant, proposal = step.context, step.tenant, run.proposal
    if proposal is None or (to := on_the_wire(proposal.to)) is None:
        return MailRefused(code=553, answer="The recipient is not a mail address.")

    settings, destinations = context.settings, context.settings.destinations(run.tenant)
    captured = destinations.smtp_is_sink
    person = context.signer.person(run.tenant, proposal.to)
    guards = send_guards(run, tenant.policy, person, captured)
    server = await mail_server(context, run.tenant)
    write = partial(letter, run, proposal, tenant.company, settings, context.signer)
    mail = await asyncio.to_thread(write) if proposal.quote else write()  # A PDF takes a while.
    message = encode(mail)
    try:
        bcc = mailbox(destinations.mail_bcc).address
        async with server.offer(mail.sender.address, to, bcc) as transaction:
            if reason := run_out(proposal, _now().date()):
                return QuoteOutdated(reasons=(reason,))
            if cause := lapse(run, tenant, _now()):
                return ClearanceWithdrawn(cause=cause)
            until = _now() + timedelta(seconds=settings.delivery_lease)
            started = DeliveryStarted(hash=proposal.hash, message_id=mail.id, lease_until=until)
            await step.finish(started, guards=guards)
            await transaction.send(message, in_time=lambda: _now() < until)
    except Refused as refused:
        return instead_of_sending(refused, run, tenant.policy, _now())
    except (SMTPException, OSError, TooLate, Unanswered) as error:
        if step.run.lease_until:  # The turn has had its result, so the harness cannot retry it.
            counted = UNGUARDED if isinstance(error, Unanswered) else refund(guards)
            await record(await after_failure(error, step), step, counted)
            return None
        if step.last_attempt or getattr(error, "code", 0) >= 500:
            return await after_failure(error, step)
        raise
    again = None if captured else follow_up_time(run, tenant.playbook.follow_ups, _now())
    await record([MailSent(captured=captured, follow_up_at=again)], step, UNGUARDED)
    return None


def _now() -> datetime:
    return datetime.now(UTC)
