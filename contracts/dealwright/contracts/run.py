"""A run: one request on its way along a line, folded from its events."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, computed_field

from dealwright.contracts.budget import Spend
from dealwright.contracts.due import due
from dealwright.contracts.event import Recorded
from dealwright.contracts.lifecycle import AgentFailed
from dealwright.contracts.lines import LINES, Line, Traits
from dealwright.contracts.plans import Plan
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.quotes import (
    CreditChecked,
    Intent,
    Kept,
    Question,
    QuoteCommitted,
    QuotePriced,
    ShippingChecked,
)
from dealwright.contracts.renewals import Trigger
from dealwright.contracts.requests import Request, Source
from dealwright.contracts.research import (
    Account,
    Fact,
    Graph,
    Objection,
    Owner,
    Profile,
    as_objection,
)
from dealwright.contracts.results import MadeBy, Reason
from dealwright.contracts.reviews import Clearance, Review, Revision
from dealwright.contracts.tenant import Mode

Status = Literal["queued", "working", "needs_review", "waiting", "failed", "done"]
Outcome = Literal[
    "sent",
    "captured",
    "shadowed",
    "rejected",
    "declined",
    "disqualified",
    "duplicate",
    "suppressed",
    "refused",
    "expired",
    "cancelled",
    "unknown",
    "handled",
]
_MAY_HAVE_LEFT = ("sent", "captured", "unknown", "handled")


class Run(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)
    # Folding is mostly assignments. Pydantic's `__setattr__` is slow, and nothing here needs it.
    __setattr__ = object.__setattr__

    id: str
    tenant: str
    created_at: datetime
    updated_at: datetime
    version: int = 0
    round: int = 1
    """Rises whenever the run goes back to an agent that has already acted."""
    traceparent: str | None = None

    # The request
    line: Line = "lead"
    thread: str = ""
    request: Request = Field(default_factory=Request)
    source: Source = Source(kind="api")
    shadow: bool = False
    salt: str = Field("", exclude=True)
    repeats: tuple[str, ...] = ()
    follow_up_number: int = 0
    trigger: Trigger | None = None
    """What started it, where nobody wrote in."""

    # What the agents found and proposed
    researched: bool = False
    account: Account | None = None
    claimed: Account | None = None
    facts: tuple[Fact, ...] = ()
    graph: Graph = Graph()
    profile: Profile | None = None
    plan: Plan | None = None
    intent: Intent | None = None
    questions: tuple[Question, ...] = ()
    requested_discount_bps: int = Field(0, exclude=True)
    """Beside the questions, for a reviewer who settles them by giving the lines."""
    priced: QuotePriced | None = None
    credit: CreditChecked | None = None
    shipping: ShippingChecked | None = None
    kept: Kept | None = None
    proposal: Proposal | None = None
    previous_proposal: Proposal | None = None
    made_by: dict[str, MadeBy] = Field(default_factory=dict)
    concerns: dict[str, tuple[Reason, ...]] = Field(default_factory=dict)
    spend: Spend = Spend()
    call_seconds: float = 0
    """Time in calls to models and tools, each from its reservation until the next event."""
    calling: float = Field(0, exclude=True)
    """The time-out of the call that is open, if one is."""

    # What was decided
    checks: dict[str, tuple[Reason, ...] | None] = Field(default_factory=dict)
    review: Review | None = None
    clearance: Clearance | None = None
    lapsed: Clearance | None = None
    """A person's approval that the gate has yet to check against a newer policy."""
    revisions: tuple[Revision, ...] = ()
    edited_by: str | None = None
    reopened: bool = False

    # What left
    committed: QuoteCommitted | None = None
    withdrawn: Outcome | Literal["replaced"] | None = None
    """Why the committed quote no longer stands, if it does not."""
    erp_pending: bool = False
    message_id: str | None = None
    lease_until: datetime | None = None
    accepted_at: datetime | None = None
    outcome: Outcome | None = None
    outcome_note: str = ""
    cancelled: bool = False
    """It was ended from outside, perhaps after its mail left."""
    erased: bool = False

    # What it waits for, besides agents and a review
    queued: bool = False
    held_by: Mode | None = None
    held_at: datetime | None = None
    postponed_until: datetime | None = None
    follow_up_at: datetime | None = None
    follow_up_due: bool = False
    attention: Literal["unknown", "refused", "reply", "declined", Objection] | None = None
    failures: tuple[AgentFailed, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> Status:
        if self.failures:
            return "failed"
        if self.review or self.attention:
            return "needs_review"
        if self.outcome:
            return "waiting" if self.erp_pending or self.follow_up_due else "done"
        if self.queued:
            return "queued"
        return "waiting" if self.held_by or self.postponed_until else "working"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def due(self) -> tuple[str, ...]:
        """The agents that the run waits for."""
        return due(self)

    @property
    def traits(self) -> Traits:
        return LINES[self.line]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def objection(self) -> Objection | None:
        """The opt-out or complaint that it waits in the inbox as."""
        return as_objection(self.attention)

    @property
    def owner(self) -> Owner | None:
        """The verified account's."""
        return self.account.owner if self.account else None

    @property
    def reader_name(self) -> str:
        """As the request gives it, or else as the verified account's contact has it."""
        return self.request.name or (self.account.contact_name if self.account else "")

    @property
    def approved_by(self) -> str | None:
        """The person who cleared the proposal, if it was not the gate itself."""
        return self.clearance.by if self.clearance else None

    @property
    def is_over(self) -> bool:
        """It is done, and no follow-up is to come."""
        return self.status == "done" and not self.follow_up_at

    @property
    def products_in_use(self) -> set[str]:
        """At the verified account itself, not elsewhere in its group."""
        own = (fact for fact in self.facts if fact.kind == "uses" and fact.scope == "account")
        return {fact.product for fact in own if fact.product}

    @property
    def reviewer_notes(self) -> list[str]:
        return [revision.note for revision in self.revisions if revision.note]

    @property
    def mail_left(self) -> bool:
        """For certain, to the customer or to the test inbox."""
        return self.outcome in ("sent", "captured")

    def redraft(self) -> None:
        """Start a new round, in which nothing decided about the last proposal holds."""
        if not self.outcome:
            self._withdraw_quote("replaced")
        self.round += 1
        self.previous_proposal = self.proposal or self.previous_proposal
        self.proposal = self.review = self.clearance = self.edited_by = None
        self.checks = {}

    def end(self, outcome: Outcome, note: str = "") -> None:
        self.outcome, self.outcome_note, self.queued = outcome, note, False
        self.review = self.attention = self.lease_until = self.postponed_until = None
        if outcome not in _MAY_HAVE_LEFT:
            self._withdraw_quote(outcome)

    def _withdraw_quote(self, cause: Outcome | Literal["replaced"]) -> None:
        if self.committed and not (self.withdrawn or self.accepted_at):
            self.withdrawn, self.erp_pending = cause, True
            self.round += 1  # An agent acts once in a round, and the ERP must be told again.


def evolve(run: Run | None, events: Iterable[Recorded]) -> Run:
    """The run after these events. The run that was passed in does not change."""
    run = run and run.model_copy()
    for recorded in events:
        time = recorded.time
        if run is None:
            run = Run(id=recorded.stream, tenant=recorded.tenant, created_at=time, updated_at=time)
        elif run.calling:
            run.call_seconds += min((time - run.updated_at).total_seconds(), run.calling)
            run.calling = 0
        recorded.event.apply(run, recorded)
        run.version, run.updated_at = recorded.version, time
        run.traceparent = recorded.traceparent or run.traceparent
    if run is None:
        raise ValueError("A run has at least one event.")
    return run
