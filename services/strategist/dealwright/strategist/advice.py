"""A model's choice of products and discount, held to the playbook and to the evidence."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from pydantic import Field

from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.playbook import Playbook
from dealwright.contracts.results import Reason
from dealwright.contracts.run import Run
from dealwright.contracts.written import percent
from dealwright.runtime.models.task import READ_CHARACTERS, Answer, Task, Unsupported
from dealwright.strategist.matching import MATCHES, Match, Matches
from dealwright.strategist.planning import plan_by_rules, revised
from dealwright.strategist.wording import is_about_prices

_MAX_FACTS = 60
_FACT_CHARACTERS = 400


class Choice(Answer):
    rationale: str = Field(max_length=400)
    cites: list[str] = Field(max_length=8)
    products: list[str] = Field(max_length=3)
    unanswered: bool
    discount_bps: int


@dataclass
class Advice(Task[Choice, PlanMade]):
    AGENT, PROMPT, ANSWER = "strategist", "strategist.v1", Choice

    run: Run
    playbook: Playbook
    matches: Matches
    today: date

    def by_rules(self) -> PlanMade:
        plan = self._plan(self.matches)
        if self.run.profile and self.run.profile.inferred:
            return self._compared_with_rules_alone(plan)
        return PlanMade(plan=plan, concerns=self._left_open())

    def given(self) -> dict[str, Any] | None:
        run, plan = self.run, self._plan(self.matches)
        if not run.traits.someone_wrote_in:
            return None
        return {
            "catalogue": {product.name: product.solves for product in self.playbook.products},
            "play": {"name": plan.play, "discount_bps": plan.discount_bps},
            "facts": {fact.id: fact.text[:_FACT_CHARACTERS] for fact in run.facts[:_MAX_FACTS]},
            "reviewer_notes": run.reviewer_notes,
            "message": run.request.message[:READ_CHARACTERS],
        }

    def accept(self, answer: Choice) -> PlanMade:
        """The play is still the first that fits: the playbook says so, and code can check it."""
        catalogue = {product.name for product in self.playbook.products}
        if unknown := set(answer.products) - catalogue:
            raise Unsupported(f"“{min(unknown)}” is not in the catalogue.")
        cites = tuple(dict.fromkeys(answer.cites + re.findall(r"\[(\w+)\]", answer.rationale)))
        if unknown := set(cites) - {fact.id for fact in self.run.facts}:
            raise Unsupported(f"There is no fact “{min(unknown)}”.")
        if not answer.rationale.isprintable():
            raise Unsupported("The rationale must be one line of plain text.")

        chosen = tuple(Match(name, MATCHES) for name in dict.fromkeys(answer.products))
        plan = self._plan(Matches(chosen, answer.unanswered))
        if not 0 <= answer.discount_bps <= plan.discount_bps:
            raise Unsupported(f"For these products `discount_bps` is at most {plan.discount_bps}.")
        own = {"discount_bps": answer.discount_bps, "rationale": answer.rationale, "cites": cites}
        return self._compared_with_rules_alone(revised(plan.model_copy(update=own), self.run))

    def _plan(self, matches: Matches) -> Plan:
        return plan_by_rules(self.run, self.playbook, matches, self.today)

    def _compared_with_rules_alone(self, plan: Plan) -> PlanMade:
        """A model's word adds no confidence, and an offer that rests on it needs a review."""
        profile = self.run.profile
        if profile:
            profile = profile.model_copy(update=dict.fromkeys(profile.inferred))
        without_inferences = self.run.model_copy(update={"profile": profile})
        own = plan_by_rules(without_inferences, self.playbook, self.matches, self.today)
        plan = plan.model_copy(update={"confidence": own.confidence, "evidence": own.evidence})
        if _offer(plan) == _offer(own):
            return PlanMade(plan=plan, concerns=self._left_open())
        message = f"With a model the plan is {_offer(plan)}. By rules alone it is {_offer(own)}."
        unconfirmed = Reason(code="model_unconfirmed", message=message)
        return PlanMade(plan=plan, concerns=(*self._left_open(), unconfirmed))

    def _left_open(self) -> tuple[Reason, ...]:
        """It holds the mail however low the policy's `minimum_confidence` is."""
        said = []
        if self.matches.for_a_person and not self.run.traits.is_follow_up:
            said.append(
                "It speaks of trouble, a promise or other customers: no pitch answers that."
            )
        if question := self.matches.question:
            advice = "so add one to the mail"
            if is_about_prices(question):
                advice = "and only a quote can state a price, so offer to send one"
            said.append(f"The playbook has no answer to “{question}”, {advice}.")
        return tuple(Reason(code="low_confidence", message=each) for each in said)


def _offer(plan: Plan) -> str:
    """A segment matters only with a discount, whose limit it sets."""
    parts = [" and ".join(sorted(plan.products)) or "no product"]
    if plan.play:
        parts.append(f"under “{plan.play}”")
    if plan.discount_bps:
        parts.append(f"at {percent(plan.discount_bps)} off")
        if plan.segment:
            parts.append(f"for the segment {plan.segment}")
    return " ".join(parts) + (", with a question left open" if plan.unanswered else "")
