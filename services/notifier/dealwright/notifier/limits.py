"""Limits that would have saved the reviews which people approved unchanged."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from dealwright.contracts.policy import Policy
from dealwright.contracts.views import Suggestion
from dealwright.contracts.written import percent
from dealwright.notifier.stories import PastReview

_DISCOUNT, _CONFIDENCE = "discount_over_limit", "low_confidence"
# These say which mode the tenant was in. A suggestion is for `auto`, where neither arises.
_OF_THE_MODE = {"review_mode", "shadow_run"}
_APPROVED_PER_OBJECTION = 9


def evidence(review: PastReview) -> Iterator[str]:
    """The figure for a decided review that one limit alone brought about."""
    if review.ending == "expired":
        return
    side = "for" if review.ending == "approved" else "against"
    reasons = review.reasons - _OF_THE_MODE
    if reasons == {_DISCOUNT}:
        yield f"{_DISCOUNT}:{side}:{review.discount_bps}"
    elif reasons == {_CONFIDENCE} and review.confidence is not None:
        yield f"{_CONFIDENCE}:{side}:{math.floor(round(review.confidence * 20, 6)) * 5}"


def suggestion(code: str, sums: Counter[str], policy: Policy) -> Suggestion | None:
    levels = sorted({int(key.rpartition(":")[2]) for key in sums if key.startswith(f"{code}:")})
    if code == _DISCOUNT:
        looser = [bps for bps in levels if policy.automatic_discount < bps <= policy.ceiling()]
        bps, saves = _furthest(code, looser, sums)
        found = Suggestion(setting="discount", value=percent(bps), saves=saves)
    else:
        looser = [level for level in reversed(levels) if level / 100 < policy.minimum_confidence]
        level, saves = _furthest(code, looser, sums)
        found = Suggestion(setting="confidence", value=f"{level / 100:g}", saves=saves)
    return found if saves else None


def _furthest(code: str, levels: Iterable[int], sums: Counter[str]) -> tuple[int, int]:
    """Loosens step by step, and stops short of a level where over a tenth were not approved."""
    reached = saves = 0
    for level in levels:
        approved, objections = sums[f"{code}:for:{level}"], sums[f"{code}:against:{level}"]
        if approved < objections * _APPROVED_PER_OBJECTION:
            break
        reached, saves = level, saves + approved
    return reached, saves
