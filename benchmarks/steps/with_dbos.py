"""A DBOS workflow of six steps, called directly, which is its quickest way: no queue."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import uvloop
from dbos import DBOS

from benchmarks.contest import compete
from benchmarks.steps import PAYLOAD, STEPS


@DBOS.step()
def step() -> str:
    return PAYLOAD


@DBOS.workflow()
def workflow(request: str) -> None:
    for _ in range(STEPS):
        step()


@DBOS.step()
async def async_step() -> str:
    return PAYLOAD


@DBOS.workflow()
async def async_workflow(request: str) -> None:
    for _ in range(STEPS):
        await async_step()


async def main(style: str) -> None:
    url = os.environ["DATABASE_URL"]
    database = {"system_database_url": url, "sys_db_pool_size": 64}
    DBOS(config={"name": "bench", "log_level": "ERROR", **database})
    DBOS.launch()
    loop, threads = asyncio.get_running_loop(), ThreadPoolExecutor(256)
    if style == "async":
        await compete(lambda: async_workflow(PAYLOAD))
    else:
        await compete(lambda: loop.run_in_executor(threads, workflow, PAYLOAD))


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1]))
