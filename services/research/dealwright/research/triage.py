"""Which messages are not leads. The rules decide, and a model can only give a second opinion.

A buyer who is dropped costs more than a pitch that is answered.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from dealwright.contracts.phrasing import opts_out
from dealwright.contracts.requests import Request
from dealwright.contracts.research import LeadDisqualified, ResearchCompleted
from dealwright.contracts.results import Reason, Result
from dealwright.contracts.run import Run
from dealwright.contracts.words import comparable
from dealwright.contracts.written import within
from dealwright.research.phrases import Phrases
from dealwright.research.sentences import listed
from dealwright.research.tables import table
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task

_TABLE = table("triage")
_SAYS = Phrases({cause: signs["says"] for cause, signs in _TABLE["causes"].items()})
_TOPICS = Phrases({cause: signs["topic"] for cause, signs in _TABLE["causes"].items()})
_BUYING = Phrases({"buying": _TABLE["buying"]})
_COMPLAINING = Phrases({"complaining": _TABLE["complaining"]})
_SIGNS_NEEDED = 2
_READS_LIKE = {cause: signs["is"] for cause, signs in _TABLE["causes"].items()}


def disqualify(run: Run, blocked_domains: Collection[str], known: bool) -> LeadDisqualified | None:
    """Words alone never disqualify someone who is `known` to be from an account."""
    if run.reopened:
        return None
    request = run.request
    if within(request.email, blocked_domains):
        explanation = f"The policy blocks the domain {request.email.rpartition('@')[2]}."
        return LeadDisqualified(cause="blocked_domain", explanation=explanation)
    if known:
        return None

    text = comparable(f"{request.subject} {request.message}")
    for cause, said in _SAYS.found_in(text).items():
        topics = _TOPICS.found_in(text).get(cause, [])
        phrases = said + [topic for topic in topics if topic not in " ".join(said)]
        if len(phrases) >= _SIGNS_NEEDED and not _BUYING.found_in(text):
            quoted = listed(f"“{phrase}”" for phrase in phrases)
            explanation = f"It reads like {_READS_LIKE[cause]}: it says {quoted}."
            return LeadDisqualified(cause=cause, explanation=explanation)
    return None


def doubts(request: Request) -> tuple[Reason, ...]:
    """Anyone can type an address into a form, so an opt-out there is left to a person too."""
    if opts_out(request.subject, request.message):
        message = "It asks for no more mail. Rejecting this opts the address out for good."
    elif found := _COMPLAINING.found_in(comparable(f"{request.subject} {request.message}")):
        message = f"It reads like a complaint or cancellation: it says “{found['complaining'][0]}”."
    else:
        return ()
    return (Reason(code="doubtful_lead", message=message),)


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

    def by_rules(self) -> Triaged:
        disqualified = disqualify(self.run, self.blocked_domains, self.known)
        return Triaged(disqualified=disqualified, concerns=doubts(self.run.request))

    def given(self) -> dict[str, Any] | None:
        request, dropped = self.run.request, self.by_rules().disqualified
        blocked = dropped and dropped.cause == "blocked_domain"
        if blocked or self.known or self.run.reopened or not request.message:
            return None
        return {"subject": request.subject, "message": request.message[:READ_CHARACTERS]}

    def accept(self, answer: Sender) -> Triaged:
        """Where the model and the rules disagree, the lead goes on and a person decides."""
        by_rules = self.by_rules()
        dropped = by_rules.disqualified
        model_would_drop = answer.kind != "buyer"
        if model_would_drop == bool(dropped):
            return by_rules
        if dropped:
            doubt = f"A model takes this for a buyer, and the rules do not. {dropped.explanation}"
        else:
            doubt = f"A model takes this for {_READS_LIKE[answer.kind]}."
        return Triaged(concerns=(*by_rules.concerns, Reason(code="doubtful_lead", message=doubt)))
