"""What becomes of a lead from someone who has written before."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from dealwright.contracts.delivery import DeliveryStarted
from dealwright.contracts.event import Recorded
from dealwright.contracts.requests import MAX_MESSAGE
from dealwright.contracts.reviews import ProposalCleared
from dealwright.contracts.run import Run

MAX_REPEATS = 10
_REPEAT_WINDOW = timedelta(days=1)
_ANSWERED = (None, "sent", "captured", "shadowed", "unknown")

Treatment = Literal["add", "duplicate", "separate"]


def latest_lead(run: Run, person: str) -> str:
    """The claim on a person's latest lead.

    A shadow run answers nobody, and a forged sender must not write into a real one's run, so each
    has claims of its own. So has an A2A caller, who reads the answer to whatever joins their run.
    """
    source = run.source
    parts = ["shadow"] if run.shadow else []
    if not source.address_trusted:
        parts.append("unproven")
    if source.kind == "a2a":
        parts += [source.submitted_by or "", source.account or ""]
    return ":".join(["lead", *parts, person])


def treatment(run: Run, earlier: Run, history: Sequence[Recorded]) -> Treatment:
    if earlier.erased or earlier.outcome not in _ANSWERED:
        return "separate"
    message, before = run.request.message, earlier.request.message
    said_before = _paragraphs(message) in _paragraphs(before)
    too_late_to_add = earlier.approved_by or earlier.outcome or earlier.lease_until
    if too_late_to_add:
        answers = (
            r.time for r in history if isinstance(r.event, ProposalCleared | DeliveryStarted)
        )
        recent = run.created_at - max(answers, default=earlier.updated_at) < _REPEAT_WINDOW
        return "duplicate" if said_before and recent else "separate"
    if said_before or not message:
        return "duplicate"
    fits = len(earlier.repeats) < MAX_REPEATS and len(before) + len(message) < MAX_MESSAGE
    return "add" if fits else "separate"


def _paragraphs(text: str) -> str:
    """Each paragraph between line breaks, so that `in` matches only whole paragraphs."""
    paragraphs = (" ".join(each.casefold().split()) for each in text.split("\n\n"))
    return "\n" + "\n".join(filter(None, paragraphs)) + "\n"
