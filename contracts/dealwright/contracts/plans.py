"""What the strategist decides to offer."""

from typing import TYPE_CHECKING

from dealwright.contracts.event import Recorded
from dealwright.contracts.research import Fact
from dealwright.contracts.results import Result
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run


class Evidence(Value):
    """One part of a plan's confidence."""

    name: Code
    score: float
    weight: float


class Plan(Value):
    segment: Code | None = None
    play: Code | None = None
    products: tuple[Code, ...] = ()
    discount_bps: int = 0
    next_action: Code = ""
    asked: Code | None = None
    """`demo`, `trial` or `pricing`, if the lead asked for one."""
    unanswered: bool = False
    """The lead asked something that the playbook does not answer."""
    confidence: float = 0
    evidence: tuple[Evidence, ...] = ()
    rationale: str = ""
    cites: tuple[Code, ...] = ()
    """The ids of the facts that the rationale rests on."""


class PlanMade(Result, name="plan.made", by=["strategist"]):
    """The strategist chose the products, the discount and the next action."""

    plan: Plan
    facts: tuple[Fact, ...] = ()
    """Facts that a remote agent supplied."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        super().apply(run, recorded)
        run.plan = self.plan
        run.facts = tuple({fact.id: fact for fact in run.facts + self.facts}.values())
