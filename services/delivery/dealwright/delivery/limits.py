"""What can stop a cleared mail: an opt-out, a complaint, a reply, and the caps."""

from datetime import datetime, time, timedelta

from dealwright.contracts.delivery import DeliveryPostponed, MailSuppressed
from dealwright.contracts.event import Event
from dealwright.contracts.policy import Policy
from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import ClearanceWithdrawn
from dealwright.contracts.run import Run
from dealwright.contracts.suppression import objections, suppression
from dealwright.contracts.threads import FollowUpDropped, replied
from dealwright.runtime.guards import Guards, Refused, Tally

_CONTACT_CAP = "contact_cap"
_SENT_TODAY = "mails"


def send_guards(run: Run, policy: Policy, person: str, captured: bool) -> Guards:
    """The rules that span runs. The store checks them in the append that starts the send."""
    cleared = run.clearance.cleared if run.clearance else ()
    absent: tuple[str, ...] = (suppression(person),)
    if run.traits.is_follow_up:
        absent += (replied(run.thread),)
    absent += (objections(person),)  # Last, since the others end the run. No approval waives it.
    if captured:
        return Guards(absent=absent)
    in_conversation = run.traits.awaited and run.thread != run.id
    contact_cap = None if in_conversation or _CONTACT_CAP in cleared else policy.contact_cap
    return Guards(
        absent=absent,
        tallies=(
            Tally(f"mails:{person}", ceiling=contact_cap, days=policy.contact_cap_days),
            Tally(_SENT_TODAY, ceiling=policy.daily_send_cap),
        ),
    )


def refund(guards: Guards) -> Guards:
    """Gives back what a send that did not happen had counted against the caps."""
    return Guards(tallies=tuple(Tally(each.key, -each.amount) for each in guards.tallies))


def instead_of_sending(
    refused: Refused, run: Run, policy: Policy, person: str, now: datetime
) -> Event:
    if refused.key == replied(run.thread):
        return FollowUpDropped()
    if refused.key == suppression(person):
        return MailSuppressed()
    if refused.key == objections(person):
        message = (
            "An opt-out or a complaint from this address holds the mail. "
            f"Dismiss or reopen run {refused.holder}, and then approve this."
        )
        return _back_to_review("open_objection", message)
    if refused.key == _SENT_TODAY:
        tomorrow = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
        return DeliveryPostponed(cause="daily_cap", until=tomorrow)
    message = (
        f"This address has had its {policy.contact_cap} mails "
        f"for {policy.contact_cap_days} days already."
    )
    return _back_to_review(_CONTACT_CAP, message)


def _back_to_review(code: str, message: str) -> ClearanceWithdrawn:
    return ClearanceWithdrawn(cause=code, reasons=(Reason(code=code, message=message),))
