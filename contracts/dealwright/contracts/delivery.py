"""The one mail that a run may send, and what became of it."""

from datetime import datetime
from typing import TYPE_CHECKING

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.values import Code

if TYPE_CHECKING:
    from dealwright.contracts.run import Run


class DeliveryStarted(Event, name="delivery.started", by=["delivery"]):
    """The server accepted the recipient, and this attempt alone may send the data."""

    hash: Code
    message_id: Code
    lease_until: datetime

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.message_id, run.lease_until = self.message_id, self.lease_until


class MailSent(Event, name="mail.sent", by=["delivery"]):
    """The mail server took the mail. A result that comes after the lease still counts."""

    captured: bool = False
    """It went to the embedded sink, not to the person."""
    follow_up_at: datetime | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("captured" if self.captured else "sent")
        run.follow_up_at = None if run.cancelled else self.follow_up_at


class MailRefused(Event, name="mail.refused", by=["delivery"]):
    """The mail server refused the mail for good. The run waits in the inbox for a person."""

    code: int
    answer: str = ""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("refused", self.answer)
        if not (run.cancelled or run.erased):
            run.attention = "refused"


class MailSuppressed(Event, name="mail.suppressed", by=["delivery", "research"]):
    """The address is on the suppression list, so nothing is sent."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("suppressed")


class DeliveryPostponed(Event, name="delivery.postponed", by=["delivery"]):
    """The mail has not left, and waits."""

    cause: Code
    until: datetime

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.postponed_until, run.lease_until = self.until, None


class DeliveryResumed(Event, name="delivery.resumed", by=["dispatcher"]):
    """A postponed mail may be tried again."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.postponed_until = None
        run.round += 1


class DeliveryLost(Event, name="delivery.lost", by=["dispatcher", "delivery"]):
    """Nobody knows whether the mail left. A person decides; nothing is resent by itself."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("unknown")
        run.attention = "unknown"


class ResendOrdered(Event, name="resend.ordered", by=["compliance"]):
    """A person found that the mail never left, and takes the risk of sending it again."""

    note: str = ""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.outcome = run.attention = None
        run.round += 1


class RunDismissed(Event, name="run.dismissed", by=["compliance"]):
    """A person dealt with what waited in the inbox, other than a review or a failure."""

    was_sent: bool = False
    note: str = ""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        outcome = "sent" if self.was_sent else run.outcome or "handled"
        run.end(outcome, self.note or run.outcome_note)
