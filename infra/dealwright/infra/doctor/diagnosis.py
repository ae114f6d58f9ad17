"""What a check finds."""

import asyncio
from collections.abc import Awaitable
from typing import Literal, NamedTuple

SECONDS = 10


class Diagnosis(NamedTuple):
    subject: str
    result: Literal["ok", "warning", "failed", "skipped"]
    detail: str
    mend: str = ""


class CheckFailed(Exception):
    """A failure whose cause the check knows, with what to do about it."""

    def __init__(self, detail: str, mend: str = "") -> None:
        super().__init__(detail)
        self.mend = mend


async def attempt(
    subject: str, check: Awaitable[str], mend: str, seconds: float = SECONDS
) -> Diagnosis:
    """`check` gives what is well. `mend` is the advice for any error that brings none."""
    try:
        async with asyncio.timeout(seconds):
            return Diagnosis(subject, "ok", await check)
    except CheckFailed as fault:
        return Diagnosis(subject, "failed", str(fault), fault.mend or mend)
    except TimeoutError:
        return Diagnosis(subject, "failed", "It did not answer in time.", mend)
    except Exception as error:
        return Diagnosis(subject, "failed", str(error) or type(error).__name__, mend)
