"""Whether replicas of a slow agent add up, and how many calls one replica can hold."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import pairwise

from benchmarks import company
from benchmarks.contest import Contestant, Effort, alternate
from benchmarks.hosts import Host, resident_mb, serve
from benchmarks.leads.customers import customers, mail_settings
from benchmarks.model import slow_model
from benchmarks.servers import Servers, servers
from benchmarks.table import Row
from dealwright.infra.services import SERVICES

_CAP = 6
"""Low enough that four replicas leave two cores idle time, so the cap is what binds."""
_THE_REST = (*(name for name in SERVICES if name != "research"), "service:research", "enrichment")


def measure(effort: Effort) -> Iterator[Row]:
    with servers() as shared, slow_model() as (mock, model):
        yield from _doubling(shared, model, effort)
        yield _holding(shared, mock, model, effort)


def _doubling(shared: Servers, model: Mapping[str, str], effort: Effort) -> Iterator[Row]:
    counts, turns = effort.size((1, 2, 4), quick=(1, 2)), {}
    capped = {**model, "DEALWRIGHT_AGENT_CONCURRENCY": str(_CAP)}
    with ExitStack() as exits:
        for count in counts:
            leads, _ = exits.enter_context(_line(shared, {}, capped, count))
            turns[str(count)] = partial(leads.throughput, 2 * _CAP * count, 6)
            leads.throughput(_CAP * count, 0)  # A replica loads its client at its first call.
        rates = alternate(turns, effort.rounds)
    for fewer, more in pairwise(rates):
        yield Row(
            f"A 1 s model, {_CAP} calls to a replica, runs/s",
            f"{rates[more]:.1f} with {more} replicas",
            f"{rates[fewer]:.1f} with {fewer}",
            rates[more] / rates[fewer],
            target=1.9,
            key="replica_doubling",
        )


def _holding(shared: Servers, mock: Host, model: Mapping[str, str], effort: Effort) -> Row:
    wanted = effort.size(500, quick=50)
    admitted = {"DEALWRIGHT_LIVE_ALLOWANCE": str(wanted)}
    with _line(shared, admitted, model, 1) as (leads, [replica]):
        leads.latency(0)
        mock.api().put(f"/gather/{wanted}")
        seconds = wanted / leads.throughput(wanted, 0)
        held, memory = mock.api().get("/most"), resident_mb(replica.process)
    return Row(
        "Calls that one replica holds at once",
        f"{held}, in {memory} MB; all mailed after {seconds:.1f} s",
        f"{wanted} offered",
        held / wanted,
        target=1,
    )


@contextmanager
def _line(
    shared: Servers, of_the_rest: Mapping[str, str], of_a_replica: Mapping[str, str], count: int
) -> Iterator[tuple[Contestant, list[Host]]]:
    environment = shared.installation() | mail_settings()
    with ExitStack() as exits:
        rest = exits.enter_context(serve({**environment, **of_the_rest}, *_THE_REST))
        replicas = [
            exits.enter_context(serve({**environment, **of_a_replica}, "agent:research"))
            for _ in range(count)
        ]
        company.set_up(rest.ready().api())
        yield exits.enter_context(customers(environment, [rest])), [r.ready() for r in replicas]
