"""What the notifier serves: the views, and the messages of the stream that keeps them current."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from dealwright.contracts.access import Role
from dealwright.contracts.lines import Line
from dealwright.contracts.run import Outcome, Run, Status
from dealwright.contracts.tenant import Mode
from dealwright.contracts.values import Documented

Stage = Literal["queued", "research", "drafting", "gate", "review", "delivery", "done"]
Waiting = Literal[
    "review", "unknown", "refused", "reply", "declined", "opt_out", "complaint", "failed"
]
InboxKind = Literal[Waiting, "expired", "disqualified"]
Milestone = Literal["received", "qualified", "drafted", "cleared", "answered", "accepted"]


class Card(Documented):
    """A run in brief. Of two cards for one run, the higher `version` is the later."""

    id: str
    version: int
    number: int
    """The position of the run's first event, by which lists are ordered."""
    thread: str
    line: Line
    source: str
    shadow: bool
    created_at: datetime
    updated_at: datetime

    status: Status
    stage: Stage
    due: tuple[str, ...]
    """The agents that the run waits for."""
    outcome: Outcome | None
    held_by: Mode | None

    name: str
    email: str
    company: str
    summary: str
    """The start of what they wrote, on one line."""
    discount_bps: int | None
    total: int | None
    """A quote's total, in the currency's minor units."""
    currency: str | None
    accepted: bool
    """Whether the buyer accepted the quote."""

    inbox: InboxKind | None
    """Why a person should look, or may reopen it."""
    assignee: str
    reasons: tuple[str, ...]
    """The codes of the open review's reasons."""
    role: Role | None
    """The lowest role that may approve the open review as it stands."""
    escalated: bool
    expires_at: datetime | None
    note: str
    """The first reason's message, the failure, or the note on the outcome."""


class Counts(Documented):
    """Of all the tenant's runs, whatever the filters. Every key is present."""

    total: int
    stages: dict[Stage, int]
    statuses: dict[Status, int]
    inbox: dict[InboxKind, int]


class Placed(Documented):
    position: int
    """The last event of the tenant's log that this reflects."""
    cursor: str
    """Give this to the stream to get every later change. It is opaque."""


class Page(Placed):
    """A page of the board or of the inbox."""

    mode: Mode
    counts: Counts
    cards: list[Card]
    next: int | None
    """Pass it as `after` for the next page."""


class FieldEdit(Documented):
    field: str
    before: str
    after: str


class Moment(Documented):
    """One event of a run."""

    version: int
    name: str
    time: datetime
    actor: str
    stage: Stage
    """Where the event left the run."""
    seconds: float
    """Since the event before."""
    edits: tuple[FieldEdit, ...]
    """What a person's edit changed in the proposal."""


class TimeSpent(Documented):
    """Seconds, up to the run's last event."""

    queued: float
    agents: float
    people: float
    waiting: float
    """Held by the mode, or postponed."""


class RunView(Placed):
    card: Card
    run: Run
    timeline: list[Moment]
    time_spent: TimeSpent
    trace_url: str | None
    """The run's trace in the operator's tracing backend."""


class Durations(Documented):
    """In seconds. The percentiles are right to within 5%."""

    count: int
    median: float | None
    p90: float | None


class Suggestion(Documented):
    """A limit under which reviews that people approved unchanged would not have been needed."""

    setting: Literal["discount", "confidence"]
    value: str
    """As it is written in the policy, such as `18%` or `0.5`."""
    saves: int
    """How many reviews had no other reason, and were within this limit."""


class ReasonRecord(Documented):
    """What became of the reviews that had this reason."""

    code: str
    raised: int
    approved: int
    """Approved unchanged."""
    edited: int
    revised: int
    rejected: int
    expired: int
    suggestion: Suggestion | None


class Agreement(Documented):
    """Of the shadow runs that a person decided, how many they approved as first drafted."""

    decided: int
    agreed: int


class Cost(Documented):
    """In millionths of a US dollar."""

    total_micros: int
    """Of all runs, with failed attempts and runs that never completed."""
    completed: int
    per_completed_micros: int | None


class Day(Documented):
    day: date
    milestones: dict[Milestone, int]
    outcomes: dict[Outcome, int]
    reviewed: int
    first_answer: Durations
    cost_micros: int


class Funnel(Placed):
    """The runs that arrived between two days (UTC), each counted on the day that it arrived."""

    since: date
    until: date
    milestones: dict[Milestone, int]
    outcomes: dict[Outcome, int]
    first_answer: Durations
    """From a lead's or a quote request's arrival until its mail left."""
    reviewed: int
    review_rate: float | None
    """The share of drafted runs that waited for a person."""
    reasons: list[ReasonRecord]
    shadow: Agreement
    cost: Cost
    days: list[Day]


class Rebuilt(Placed):
    runs: int
    corrected: int
    """How many runs' stored views differed from the log."""


class Subscribe(Documented):
    """A client's first and only message."""

    token: str
    cursor: str | None = None
    """Without one, the stream starts with every run that the tenant has."""


class Changes(Placed):
    """The latest card of each run that changed, in the order of their last events."""

    type: Literal["changes"] = "changes"
    live: bool
    """False while more of the backlog follows."""
    mode: Mode
    counts: Counts
    cards: list[Card]


class ProgressNote(Documented):
    run: str
    agent: str
    text: str


class Progress(Documented):
    """What agents are doing now. Notes are not stored, so none is replayed."""

    type: Literal["progress"] = "progress"
    notes: list[ProgressNote]


StreamMessage = Annotated[Changes | Progress, Field(discriminator="type")]
