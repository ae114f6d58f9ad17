"""The ways in which a call gives no answer."""

from typing import Literal

Cause = Literal[
    "malformed", "unsupported", "unanswered", "misconfigured", "run_budget", "daily_cap"
]
"""Why the rules answered for a model, as monitoring names it."""


class ModelFailed(Exception):
    """The model failed, and asking again would not help. The message is for a reviewer."""

    cause: Cause = "unanswered"

    def __init__(self, message: str, *, billed: bool = False) -> None:
        super().__init__(message)
        self.billed = billed
        """The provider may have done the work, so the reservation counts in full."""


class Misconfigured(ModelFailed):
    """Only the operator can mend it. The message quotes nobody, so it may be logged."""

    cause = "misconfigured"


class Transient(ModelFailed):
    """It may work later: after so many `seconds`, if the provider said. It quotes nobody."""

    def __init__(self, message: str, *, billed: bool = False, seconds: float | None = None) -> None:
        super().__init__(message, billed=billed)
        self.seconds = seconds
