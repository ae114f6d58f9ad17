"""Which messages are not leads. The rules decide, and a model can only give a second opinion.

A buyer who is dropped costs more than a pitch that is answered.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from dealwright.contracts.phrasing import Phrases, opts_out
from dealwright.contracts.requests import Request
from dealwright.contracts.research import LeadDisqualified, ResearchCompleted
from dealwright.contracts.results import Reason, Result
from dealwright.contracts.run import Run
from dealwright.contracts.written import within
from dealwright.research.sentences import listed
from dealwright.research.tables import table
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task

_TABLE = table("triage")
_SAYS = Phrases.plain({cause: signs["says"] for cause, signs in _TABLE["causes"].items()})
_TOPICS = Phrases.plain({cause: signs["topic"] for cause, signs in _TABLE["causes"].items()})
_INTENTS = Phrases.plain({intent: _TABLE[intent] for intent in ("buying", "complaining")})
_SIGNS_NEEDED = 2
_READS_LIKE = {cause: signs["is"] for cause, signs in _TABLE["causes"].items()}


def disqualify(run: Run, blocked_domains: Collection[str], known: bool) -> LeadDisqualified | None:
    """Someone who is `known` to be from an account is never taken for spam or the like."""
    if run.reopened:
        return None
    request = run.request
    if within(request.email, blocked_domains) and not opts_out(request.subject, request.message):
        explanation = f"The policy blocks the domain {request.email.rpartition('@')[2]}."
        return LeadDisqualified(cause="blocked_domain", explanation=explanation)
    if objection := _objection(request):
        return objection
    if known:
        return None

    text = f"{request.subject} {request.message}"
    for cause, said in _SAYS.found_in(text).items():
        topics = _TOPICS.found_in(text).get(cause, [])
        phrases = said + [topic for topic in topics if topic not in " ".join(said)]
        if len(phrases) >= _SIGNS_NEEDED and not _INTENTS.says("buying", text):
            quoted = listed(f"“{phrase}”" for phrase in phrases)
            explanation = f"It reads like {_READS_LIKE[cause]}: it says {quoted}."
            return LeadDisqualified(cause=cause, explanation=explanation)
    return None


def _objection(request: Request) -> LeadDisqualified | None:
    """An opt-out is for good, and the sender or the words may mislead, so a person confirms it."""
    if opts_out(request.subject, request.message):
        explanation = "It asks for no more mail, so nothing was drafted."
        return LeadDisqualified(cause="opt_out", explanation=explanation)
    if said := _INTENTS.found_in(f"{request.subject} {request.message}").get("complaining"):
        explanation = (
            f"It reads like a complaint or cancellation (“{said[0]}”), so nothing was drafted."
        )
        return LeadDisqualified(cause="complaint", explanation=explanation)
    return None


class Sender(Answer):
    kind: Literal["buyer", "job_seeker", "spam", "vendor_pitch"]


class Triaged(Result):
    disqualified: LeadDisqualified | None = None

    def along_with(self, found: ResearchCompleted) -> ResearchCompleted:
        concerns = found.concerns + self.concerns
        return found.model_copy(update={"made_by": self.made_by, "concerns": concerns})


@dataclass
class Triage(Task[Sender, Triaged]):
    AGENT, PROMPT, ANSWER = "research", "research.v1", Sender

    run: Run
    blocked_domains: tuple[str, ...]
    known: bool

    @cached_property
    def _dropped(self) -> LeadDisqualified | None:
        return disqualify(self.run, self.blocked_domains, self.known)

    def by_rules(self) -> Triaged:
        return Triaged(disqualified=self._dropped)

    def given(self) -> dict[str, Any] | None:
        request, dropped = self.run.request, self._dropped
        settled = dropped and dropped.cause not in _READS_LIKE
        if settled or self.known or self.run.reopened or not request.message:
            return None
        return {"subject": request.subject, "message": request.message[:READ_CHARACTERS]}

    def accept(self, answer: Sender) -> Triaged:
        """Where the model and the rules disagree, the lead goes on and a person decides."""
        dropped, model_would_drop = self._dropped, answer.kind != "buyer"
        if model_would_drop == bool(dropped):
            return self.by_rules()
        if dropped:
            doubt = f"A model takes this for a buyer, and the rules do not. {dropped.explanation}"
        else:
            doubt = f"A model takes this for {_READS_LIKE[answer.kind]}."
        return Triaged(concerns=(Reason(code="doubtful_lead", message=doubt),))
