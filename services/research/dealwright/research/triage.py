"""A model's second opinion on whether a message is a lead. Alone, it can never drop one."""

from dataclasses import dataclass
from typing import Any, Literal

from dealwright.contracts.research import LeadDisqualified, ResearchCompleted
from dealwright.contracts.results import Reason, Result
from dealwright.contracts.run import Run
from dealwright.research.routing import disqualify
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task

_READS_LIKE = {
    "job_seeker": "a job application",
    "spam": "spam",
    "vendor_pitch": "a vendor's pitch",
}


class Sender(Answer):
    kind: Literal["buyer", "job_seeker", "spam", "vendor_pitch"]


class Routed(Result):
    disqualified: LeadDisqualified | None = None

    def along_with(self, found: ResearchCompleted) -> ResearchCompleted:
        concerns = found.concerns + self.concerns
        return found.model_copy(update={"made_by": self.made_by, "concerns": concerns})


@dataclass
class Triage(Task[Sender, Routed]):
    AGENT, PROMPT, ANSWER = "research", "research.v1", Sender

    run: Run
    blocked_domains: tuple[str, ...]
    known: bool

    def by_rules(self) -> Routed:
        return Routed(disqualified=disqualify(self.run, self.blocked_domains, self.known))

    def given(self) -> dict[str, Any] | None:
        request, dropped = self.run.request, self.by_rules().disqualified
        settled = self.known or self.run.reopened or (dropped and dropped.cause == "blocked_domain")
        if settled or not request.message:
            return None
        return {"subject": request.subject, "message": request.message[:READ_CHARACTERS]}

    def accept(self, answer: Sender) -> Routed:
        """Where the model and the rules disagree, the lead goes on and a person decides."""
        by_rules = self.by_rules()
        dropped = by_rules.disqualified
        if (answer.kind != "buyer") == bool(dropped):
            return by_rules
        if dropped:
            doubt = f"A model takes this for a buyer, and the rules do not. {dropped.explanation}"
        else:
            doubt = f"A model takes this for {_READS_LIKE[answer.kind]}."
        return Routed(concerns=(Reason(code="doubtful_lead", message=doubt),))
