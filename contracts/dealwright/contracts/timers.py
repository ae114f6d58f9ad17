"""What happens to a run if nobody acts. The store keeps the time, and the dispatcher fires it."""

from datetime import datetime

from dealwright.contracts.delivery import DeliveryLost, DeliveryResumed
from dealwright.contracts.event import Event
from dealwright.contracts.reviews import ReviewEscalated, ReviewExpired, ReviewReminded
from dealwright.contracts.run import Run
from dealwright.contracts.threads import FollowUpFellDue

Timer = tuple[datetime, type[Event]]


def next_timer(run: Run) -> Timer | None:
    timers: list[tuple[datetime | None, type[Event]]] = [(run.lease_until, DeliveryLost)]
    if not run.held_by:
        timers += [(run.postponed_until, DeliveryResumed), (run.follow_up_at, FollowUpFellDue)]
        if review := run.review:
            timers += [
                (review.remind_at, ReviewReminded),
                (review.escalate_at, ReviewEscalated),
                (review.expires_at, ReviewExpired),
            ]
    return min(((at, event) for at, event in timers if at), key=lambda t: t[0], default=None)
