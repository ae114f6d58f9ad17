"""A process whose commit agent is killed after its transaction, before it can acknowledge."""

import asyncio
import signal
import sys
from dataclasses import replace

from dealwright.quoting.commit import commit
from dealwright.runtime.process import running
from dealwright.runtime.service import Service
from dealwright.runtime.settings import Settings


async def commit_and_die(run, step):
    await commit.act(run, step)
    signal.raise_signal(signal.SIGKILL)


async def serve():
    service = Service("quoting", agents=[replace(commit, act=commit_and_die)])
    async with running([service], Settings.model_validate_json(sys.argv[1])):
        await asyncio.Event().wait()


asyncio.run(serve())
