"""What a person may ask of a run."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, model_validator

from dealwright.contracts.commands import Command
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.reasons import Approver
from dealwright.contracts.requests import MAX_LINES, MAX_MESSAGE, Item
from dealwright.contracts.results import Reason
from dealwright.contracts.run import Run
from dealwright.contracts.values import Documented

Action = Literal["approve", "edit", "revise", "reject", "reopen", "resend", "dismiss"]

ReviewNote = Annotated[str, StringConstraints(max_length=2000, pattern=r"^[^\x00]*$")]
_Line = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=300, pattern=r"^[^\p{Cc}\p{Zl}\p{Zp}]*$"
    ),
]
_Body = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=MAX_MESSAGE, pattern=r"^[^\x00]*$"
    ),
    AfterValidator(lambda body: body.replace("\r\n", "\n")),
]

_TAKES: dict[Action, set[str]] = {
    "edit": {"subject", "body", "discount_bps", "lines"},
    "revise": {"template", "products", "discount_bps"},
    "dismiss": {"was_sent"},
}


class Decision(Documented):
    model_config = ConfigDict(extra="forbid")

    action: Action
    hash: str | None = Field(None, max_length=128)
    """Of the proposal that was looked at. Approve, edit, revise and reject need it."""
    subject: _Line | None = None
    body: _Body | None = None
    discount_bps: int | None = Field(None, ge=0, le=10_000)
    lines: tuple[Item, ...] | None = Field(None, min_length=1, max_length=MAX_LINES)
    """All of a quote's lines. It is priced again, and returns to review."""
    template: _Line | None = None
    products: tuple[_Line, ...] | None = Field(None, max_length=50)
    was_sent: bool | None = None
    """For dismissing a send of unknown fate: the mail is known to have arrived."""
    note: ReviewNote = ""

    @model_validator(mode="after")
    def _nothing_is_ignored(self) -> Self:
        """An approval that dropped the discount beside it would send what nobody meant."""
        given = {name for name, value in self if value is not None} - {"action", "hash", "note"}
        if extra := given - _TAKES.get(self.action, set()):
            others = [f", but {action} does" for action in _TAKES if extra <= _TAKES[action]]
            names = ", ".join(sorted(extra))
            raise ValueError(f"{self.action} does not take {names}{''.join(others[:1])}")
        # A declined quote has no proposal, and its lines can be edited all the same.
        if not (self.hash or self.lines) and self.action in ("approve", "edit", "revise", "reject"):
            raise ValueError(f"{self.action} needs the hash of the proposal that you looked at")
        return self


class Preview(Documented):
    proposal: Proposal | None
    """As the edit would leave it. There is none where new lines must be priced first."""
    reasons: tuple[Reason, ...]
    role: Approver | None
    """The lowest role that may approve it. With none, it is forbidden."""
    approves: bool
    """Whether this caller's decision would also be the approval."""
    obstacle: str | None
    """Why it would not."""


class DecideReview(Command[Run]):
    NAME, ROLE = "review.decide.v1", "reviewer"

    run: str
    decision: Decision


class PreviewDecision(Command[Preview]):
    NAME, ROLE = "review.preview.v1", "reviewer"

    run: str
    decision: Decision


class RedriveRun(Command[Run]):
    NAME, ROLE = "run.redrive.v1", "reviewer"

    run: str


class CancelRun(Command[Run]):
    NAME, ROLE = "run.cancel.v1", "reviewer"

    run: str
    note: ReviewNote = ""
