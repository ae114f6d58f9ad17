"""A run, with what the views need of its past that its fold has forgotten."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dealwright.contracts.delivery import MailSent
from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.reviews import (
    ProposalApproved,
    ProposalEdited,
    ProposalRejected,
    ReviewExpired,
    ReviewRequested,
    RevisionRequested,
)
from dealwright.contracts.run import Run, evolve

ReviewEnding = Literal["approved", "edited", "revised", "rejected", "expired"]

_REVIEW_ENDINGS: dict[type[Event], ReviewEnding] = {
    ProposalApproved: "approved",
    ProposalEdited: "edited",
    RevisionRequested: "revised",
    ProposalRejected: "rejected",
    ReviewExpired: "expired",
}


class PastReview(NamedTuple):
    reasons: frozenset[str]
    discount_bps: int
    confidence: float | None
    ending: ReviewEnding | None = None


class Story(NamedTuple):
    run: Run
    number: int
    """The position of the run's first event."""
    position: int
    """And of its last."""
    reviews: tuple[PastReview, ...] = ()
    seconds_to_answer: float | None = None


def told(story: Story | None, events: Sequence[Recorded]) -> Story:
    """The story after these events. The story that was passed in does not change."""
    if story is None:
        first, *events = events
        story = Story(evolve(None, [first]), first.position, first.position)
    run, number, position, reviews, seconds_to_answer = story
    for recorded in events:
        before, run, position = run, evolve(run, [recorded]), recorded.position
        kind = type(recorded.event)
        if kind is ReviewRequested:
            # A review that is asked for again before anyone decided is still one review.
            reviews = (*(review for review in reviews if review.ending), _opened(run))
        elif before.review and (ending := _REVIEW_ENDINGS.get(kind)):
            ending = "edited" if ending == "approved" and before.edited_by else ending
            reviews = (*reviews[:-1], reviews[-1]._replace(ending=ending))
        elif kind is MailSent and seconds_to_answer is None:
            seconds_to_answer = (recorded.time - run.created_at).total_seconds()
    return Story(run, number, position, reviews, seconds_to_answer)


def _opened(run: Run) -> PastReview:
    return PastReview(
        reasons=frozenset(reason.code for reason in (run.review.reasons if run.review else ())),
        discount_bps=run.proposal.discount_bps if run.proposal else 0,
        confidence=run.plan.confidence if run.plan else None,
    )
