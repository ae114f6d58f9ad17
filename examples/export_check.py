"""A team's own agent: the gate waits for it, and asks a person about what it finds.

List it in the policy, as `checks: [check_export]`, and run this file with the DEALWRIGHT_
settings of any other service.
"""

import asyncio

from dealwright.contracts.results import Reason
from dealwright.contracts.reviews import CheckCompleted
from dealwright.contracts.run import Run
from dealwright.runtime.agent import agent
from dealwright.runtime.process import running
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings
from dealwright.runtime.step import Step

NEEDS_A_LICENCE = {"atlantis", "lemuria"}


@agent()
async def check_export(run: Run, step: Step) -> CheckCompleted:
    stated = run.request.properties.get("country", "")
    country = run.account.country if run.account and run.account.country else stated
    if country.casefold() not in NEEDS_A_LICENCE:
        return CheckCompleted()
    reason = Reason(code="licence", message=f"A sale to {country} needs an export licence.")
    return CheckCompleted(reasons=(reason,))


async def main() -> None:
    async with running([Service("checks", agents=[check_export])], Settings()):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
