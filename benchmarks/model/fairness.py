"""What one tenant's flood of leads does to another tenant's lead, on default settings."""

import asyncio
import time
from collections.abc import Iterator
from random import Random

from benchmarks import company
from benchmarks.contest import Effort, alternate
from benchmarks.hosts import serve, token
from benchmarks.leads.customers import customers, mail_settings
from benchmarks.model import slow_model
from benchmarks.posting import Poster
from benchmarks.servers import servers, sql, until
from benchmarks.table import Row
from dealwright.infra.services import SERVICES

_FLOOD = "flood"
_QUIET = "SELECT NOT EXISTS (SELECT FROM streams WHERE status = 'working')"
_QUEUED = "SELECT count(*) FROM streams WHERE status = 'queued'"


def measure(effort: Effort) -> Iterator[Row]:
    waiting = effort.size(10_000, quick=1000)
    with servers() as shared, slow_model() as (_, model):
        environment = shared.installation() | mail_settings() | model
        database = environment["DEALWRIGHT_DATABASE_URL"]
        with serve(environment, *SERVICES) as stack, customers(environment, [stack]) as leads:
            company.set_up(stack.api())
            company.set_up(flooded := stack.api(_FLOOD))
            leads.latency(0)
            flooded.put("/v1/mode", {"mode": "stopped"})
            asyncio.run(_flood(stack.port, waiting))

            def idle() -> float:
                flooded.put("/v1/mode", {"mode": "stopped"})
                until(database, _QUIET)
                return leads.latency(0)

            def busy() -> float:
                flooded.put("/v1/mode", {"mode": "auto"})
                time.sleep(1.5)  # Until its first answers are on their way down the line.
                return leads.latency(2)

            times = alternate({"idle": idle, "busy": busy}, effort.rounds)
            left = sql(database, _QUEUED)
    yield Row(
        f"A lead while another tenant has {waiting:,} behind a 1 s model, ms",
        f"{times['busy']:,.0f}; {left:,} still queued at the end",
        f"Idle {times['idle']:,.0f}",
        times["idle"] / times["busy"],
        target=0.5,
    )


async def _flood(port: int, leads: int) -> None:
    """Through the API, whose allowance is the larger one."""
    poster, random, left = Poster(port, token(_FLOOD)), Random(), iter(range(leads))

    async def send() -> None:
        for _ in left:
            await poster.post(company.lead(random))

    await asyncio.gather(*(send() for _ in range(64)))
    poster.close()
