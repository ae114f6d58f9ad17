"""What one run adds to the funnel. Every figure is a sum, so a day costs the same at any size."""

import math
from collections import Counter
from collections.abc import Iterator

from dealwright.contracts.run import Run
from dealwright.contracts.views import Milestone
from dealwright.notifier.limits import evidence
from dealwright.notifier.stories import Story

BUCKET_RATIO = 1.1
"""Durations are counted in buckets that are this far apart."""


def figures(story: Story) -> Counter[str]:
    found = Counter(_counted(story))
    if cost := story.run.spend.cost_micros:
        found["cost"] = cost
    return found


def _counted(story: Story) -> Iterator[str]:
    run = story.run
    yield from (f"milestone:{name}" for name, reached in _milestones(run).items() if reached)
    if run.outcome:
        yield f"outcome:{run.outcome}"
    if run.status == "done":
        yield "completed"
    if story.seconds_to_answer is not None and run.traits.awaited:
        yield f"answer:{round(math.log(max(story.seconds_to_answer, 0.001), BUCKET_RATIO))}"
    if story.reviews:
        yield "reviewed"
    for review in story.reviews:
        yield from (f"raised:{code}" for code in sorted(review.reasons))
        if review.ending:
            yield from (f"{review.ending}:{code}" for code in sorted(review.reasons))
            yield from evidence(review)
    if run.shadow:
        decisions = [r.ending for r in story.reviews if r.ending not in (None, "expired")]
        if decisions:
            yield "shadow:agreed" if decisions[0] == "approved" else "shadow:disagreed"


def _milestones(run: Run) -> dict[Milestone, object]:
    return {
        "received": True,
        "qualified": run.researched,
        "drafted": run.proposal or run.previous_proposal,
        "cleared": run.clearance,
        "answered": run.mail_left,
        "accepted": run.accepted_at,
    }


def family(sums: Counter[str], name: str) -> Counter[str]:
    """The figures whose keys begin with `name:`, by the rest of their keys."""
    prefix = f"{name}:"
    return Counter({k.removeprefix(prefix): n for k, n in sums.items() if k.startswith(prefix)})
