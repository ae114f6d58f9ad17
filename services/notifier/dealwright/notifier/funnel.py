"""The funnel, from the daily sums of the runs' figures."""

from collections import Counter
from datetime import date
from typing import get_args

from dealwright.contracts.policy import Policy
from dealwright.contracts.run import Outcome
from dealwright.contracts.views import (
    Agreement,
    Cost,
    Day,
    Durations,
    Funnel,
    Milestone,
    Placed,
    ReasonRecord,
)
from dealwright.notifier.figures import BUCKET_RATIO, family
from dealwright.notifier.limits import suggestion
from dealwright.notifier.stories import ReviewEnding


def funnel(place: Placed, days: dict[date, Counter[str]], policy: Policy) -> Funnel:
    sums: Counter[str] = Counter()
    for day_sums in days.values():
        sums.update(day_sums)
    drafted, completed, agreed = sums["milestone:drafted"], sums["completed"], sums["shadow:agreed"]
    return Funnel(
        **dict(place),
        since=min(days),
        until=max(days),
        milestones=_milestones(sums),
        outcomes=_outcomes(sums),
        first_answer=_first_answer(sums),
        reviewed=sums["reviewed"],
        review_rate=sums["reviewed"] / drafted if drafted else None,
        reasons=[_reason(code, sums, policy) for code, _ in family(sums, "raised").most_common()],
        shadow=Agreement(decided=agreed + sums["shadow:disagreed"], agreed=agreed),
        cost=Cost(
            total_micros=sums["cost"],
            completed=completed,
            per_completed_micros=sums["cost"] // completed if completed else None,
        ),
        days=[_day(day, day_sums) for day, day_sums in days.items()],
    )


def _day(day: date, sums: Counter[str]) -> Day:
    return Day(
        day=day,
        milestones=_milestones(sums),
        outcomes=_outcomes(sums),
        reviewed=sums["reviewed"],
        first_answer=_first_answer(sums),
        cost_micros=sums["cost"],
    )


def _milestones(sums: Counter[str]) -> dict[Milestone, int]:
    return {name: sums[f"milestone:{name}"] for name in get_args(Milestone)}


def _outcomes(sums: Counter[str]) -> dict[Outcome, int]:
    return {name: count for name in get_args(Outcome) if (count := sums[f"outcome:{name}"])}


def _reason(code: str, sums: Counter[str], policy: Policy) -> ReasonRecord:
    return ReasonRecord(
        code=code,
        raised=sums[f"raised:{code}"],
        **{ending: sums[f"{ending}:{code}"] for ending in get_args(ReviewEnding)},
        suggestion=suggestion(code, sums, policy),
    )


def _first_answer(sums: Counter[str]) -> Durations:
    counts = family(sums, "answer")
    return Durations(
        count=counts.total(), median=_percentile(counts, 0.5), p90=_percentile(counts, 0.9)
    )


def _percentile(counts: Counter[str], share: float) -> float | None:
    wanted, so_far = share * counts.total(), 0
    for bucket in sorted(counts, key=int):
        so_far += counts[bucket]
        if so_far >= wanted:
            return round(BUCKET_RATIO ** int(bucket), 5)
    return None
