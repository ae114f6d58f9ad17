"""The delivery agent in a process of its own, with its settings from the environment."""

import asyncio

from dealwright.infra.services import select
from dealwright.runtime.process import running
from dealwright.runtime.settings import Settings


async def main():
    async with running(select(["agent:delivery"]), Settings()):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
