"""Leads answered in a second. Both sides read one CRM graph, and mail the same customers."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial

from benchmarks import company
from benchmarks.contest import Contestant, Effort
from benchmarks.hosts import host, serve
from benchmarks.leads.customers import customers, mail_settings
from benchmarks.servers import servers, until
from benchmarks.sweep import final, processes, sweep
from benchmarks.table import Row
from dealwright.infra.services import SERVICES
from dealwright.runtime.settings.core import Core

_OURS = ("dealwright.cli", "serve", *SERVICES)
_PEER = "benchmarks.leads.with_langgraph"
_EMBEDDED = "SELECT NOT EXISTS (SELECT FROM chunks WHERE model IS NULL)"


def measure(effort: Effort) -> Iterator[Row]:
    accounts = effort.size(500, quick=20)
    with servers() as shared:
        environment = shared.installation()
        environment["DATABASE_URL"] = shared.database()  # For the peer's checkpoints.
        with serve(environment, *SERVICES) as loader:
            company.set_up(loader.ready().api(), accounts)
            until(environment["DEALWRIGHT_DATABASE_URL"], _EMBEDDED)
        start = partial(_answering, environment, accounts)
        ours = {processes(n): partial(start, n, *_OURS) for n in (1, 2)}
        peer = {
            f"{durability}, {processes(n)}": partial(start, n, _PEER, durability)
            for durability in ("sync", "async")
            for n in (1, 2)
        }
        best = {
            "ours": sweep(ours, (Core().live_allowance,), effort),
            "peer": sweep(peer, (16, 64, 112), effort),
        }
        rates = final(best, effort)
    yield Row(
        "The lead line, HTTP to SMTP, runs/s",
        f"{rates['ours']:,.0f}; {best['ours']}",
        f"LangGraph {rates['peer']:,.0f}; {best['peer']}",
        rates["ours"] / rates["peer"],
        target=2,
        key="lead_line_vs_langgraph",
    )


@contextmanager
def _answering(
    environment: Mapping[str, str], accounts: int, count: int, module: str, *arguments: str
) -> Iterator[Contestant]:
    environment = {**environment, **mail_settings()}
    with ExitStack() as exits:
        hosts = [exits.enter_context(host(module, environment, *arguments)) for _ in range(count)]
        yield exits.enter_context(customers(environment, hosts, accounts))
