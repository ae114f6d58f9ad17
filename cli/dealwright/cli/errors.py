from typing import Any


class Failure(Exception):
    """Ends the command with this message and exit status 1, without a traceback."""


class ApiRefusal(Failure):
    """The API answered with an RFC 9457 problem."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        self.status = status
        self.problem = problem
        super().__init__(problem.get("detail") or problem.get("title") or f"HTTP {status}")
