"""What every proposing agent says about its own result."""

from typing import TYPE_CHECKING

from dealwright.contracts.event import Event, Recorded
from dealwright.contracts.values import Code, Value

if TYPE_CHECKING:
    from dealwright.contracts.run import Run


class Reason(Value):
    """Why a person must look."""

    code: Code
    message: str = ""


class MadeBy(Value):
    """The model and the prompt version that made a result. With neither, the rules did."""

    model: Code | None = None
    prompt: Code | None = None


class Result(Event):
    made_by: MadeBy = MadeBy()
    concerns: tuple[Reason, ...] = ()
    """Reasons that the agent hands to the gate. Its next result in the run replaces them."""

    def apply(self, run: "Run", recorded: Recorded) -> None:
        run.made_by = run.made_by | {recorded.actor: self.made_by}
        run.concerns = run.concerns | {recorded.actor: self.concerns}
