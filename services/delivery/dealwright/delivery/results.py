"""What became of an attempt to send, as events, and how they reach a run that has moved on."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from aiosmtplib import SMTPDataError, SMTPRecipientRefused, SMTPResponseException

from dealwright.contracts.delivery import DeliveryLost, DeliveryPostponed, MailRefused, MailSent
from dealwright.contracts.event import Event
from dealwright.contracts.lifecycle import AgentFailed
from dealwright.contracts.run import Run
from dealwright.delivery.smtp import Unanswered
from dealwright.runtime.agent import Permanent
from dealwright.runtime.database import OUT_OF_REACH
from dealwright.runtime.guards import Guards, Refused
from dealwright.runtime.step import Step

_POSTPONED_SECONDS = (5, 30, 60, 120, 300, 600, 900, 1800, 1800, *[3600] * 22)
_LOGIN_NEEDED = 530
_NOT_AUTHORISED = "5.7."  # RFC 3463's security and policy statuses.
_RECORDING_SECONDS = 300


async def after_failure(error: Exception, step: Step) -> list[Event]:
    """Only a mail that certainly did not leave is tried again."""
    if isinstance(error, Unanswered):
        return [DeliveryLost()]
    if isinstance(error, SMTPResponseException) and error.code >= 500:
        # "Relay access denied" is said of any recipient, and would end every run for good.
        ours = error.code == _LOGIN_NEEDED or error.message.startswith(_NOT_AUTHORISED)
        unwanted = isinstance(error, SMTPRecipientRefused) and not ours
        if unwanted or isinstance(error, SMTPDataError):
            return [MailRefused(code=error.code, answer=_storable(error.message))]
        raise Permanent(
            f"The mail server refuses the login or the sender: {error.code} {error.message}. "
            "Check DEALWRIGHT_SMTP_URL and DEALWRIGHT_MAIL_FROM, then redrive."
        )
    # A postponed run gives its place in the tenant's allowance to one that can go on.
    history = await step.context.runs.events(step.run.tenant, step.run.id)
    before = sum(
        isinstance(each.event, DeliveryPostponed) and each.event.cause == "mail_server"
        for each in history
    )
    now = datetime.now(UTC)
    if before < len(_POSTPONED_SECONDS):
        until = now + timedelta(seconds=_POSTPONED_SECONDS[before])
        return [DeliveryPostponed(cause="mail_server", until=until)]
    cause = _storable(f"The mail server has not taken the mail for a day: {error!r}")
    return [
        DeliveryPostponed(cause="mail_server", until=now),
        AgentFailed(agent=step.agent, attempts=before + 1, error=cause),
    ]


def still_true(events: Sequence[Event], run: Run, lease_until: datetime | None) -> Sequence[Event]:
    """What an attempt may still say of a run whose lease may have ended."""
    if run.lease_until == lease_until or isinstance(events[0], MailSent):
        return events
    # Once a person has been asked, nothing is resent by itself; but a refusal answers them.
    return events if run.attention == "unknown" and isinstance(events[0], MailRefused) else ()


async def record(events: Sequence[Event], step: Step, guards: Guards) -> None:
    """Not guarded on the mode, and patient with the database: the result is a fact by now."""
    runs, started = step.context.runs, step.run
    try:
        await runs.append(started, events, actor=step.agent, guards=guards, cause=step.cause)
    except (Refused, *OUT_OF_REACH):
        pass
    else:
        return
    async with asyncio.timeout(_RECORDING_SECONDS):
        while True:
            try:
                await runs.update(
                    started.tenant,
                    started.id,
                    lambda run, _: still_true(events, run, started.lease_until),
                    actor=step.agent,
                    guards=guards,
                )
            except OUT_OF_REACH:
                await asyncio.sleep(1)
            else:
                return


def _storable(answer: str) -> str:
    return answer[:1000].replace("\0", "").encode(errors="replace").decode()
