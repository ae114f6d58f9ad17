"""Runs that continue a thread: follow-ups, and replies from the customer."""

from typing import TYPE_CHECKING, Literal

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.values import Code

if TYPE_CHECKING:
    from dealwright.contracts.run import Run


def replied(thread: str) -> str:
    """The stream, and the claim, after which no follow-up in the thread starts or is sent."""
    return f"replied:{thread}"


class FollowUpFellDue(Event, name="follow_up.fell_due", by=["dispatcher"]):
    """The time that the playbook leaves for an answer has passed."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.follow_up_at, run.follow_up_due = None, True


class FollowUpSettled(Event, name="follow_up.settled", by=["delivery"]):
    """The follow-up became a run of its own or, with none named, was dropped."""

    run: Code | None = None

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.follow_up_due = False


class FollowUpStarted(RunStarted, name="follow_up.started", by=["delivery"]):
    """An unanswered mail is followed up, through the same agents and the same gate."""

    LINE = "follow_up"

    number: int

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.follow_up_number = self.number


class FollowUpDropped(Event, name="follow_up.dropped", by=["delivery"]):
    """The person replied while the follow-up was on its way, so it is not sent."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.end("cancelled", "The person replied before the follow-up left.")


class ReplyReceived(RunStarted, name="reply.received", by=["gateway"]):
    """A person wrote back. No agent answers: it goes to the inbox."""

    LINE = "reply"

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.attention = "reply"


class ThreadAnswered(Event, name="thread.answered", by=["gateway", "research"]):
    """A person replied in the thread for the first time, which ends its follow-ups."""

    thread: Code


class MailReported(Event, name="mail.reported", by=["gateway"]):
    """A report came back about the run's mail: it bounced, is late, or was marked as spam."""

    kind: Literal["hard_bounce", "soft_bounce", "complaint"]
    status: Code = ""
    """The mail system's code, such as `5.1.1`."""
