"""Whether the memory of one process with every service stays flat over 100,000 leads."""

from collections.abc import Iterator

from benchmarks import company
from benchmarks.contest import Effort
from benchmarks.hosts import resident_mb, serve
from benchmarks.leads.customers import customers, mail_settings
from benchmarks.servers import servers, sql
from benchmarks.table import Row
from dealwright.infra.services import SERVICES

_ACCOUNTS = 50
_MARKS = 5


def measure(effort: Effort) -> Iterator[Row]:
    runs, memory = effort.size(100_000, quick=250), []
    with servers() as shared:
        environment = shared.installation() | mail_settings()
        database = environment["DEALWRIGHT_DATABASE_URL"]
        with (
            serve(environment, *SERVICES) as stack,
            customers(environment, [stack], _ACCOUNTS) as leads,
        ):
            company.set_up(stack.api(), _ACCOUNTS)
            for mark in range(1, _MARKS + 1):
                while (done := sql(database, "SELECT count(*) FROM cards")) < runs * mark / _MARKS:
                    leads.throughput(64, effort.size(5, quick=0.2))
                memory.append(resident_mb(stack.process))
        stored = sql(database, "SELECT pg_database_size(current_database())")
    # The first mark is the base, since the bounded caches fill before it.
    work = f"Memory after each fifth of {done:,} leads, MB"
    yield Row(work, ", ".join(map(str, memory)), "", memory[0] / memory[-1], target=0.9)
    yield Row("The database's size for each of those leads, KB", f"{stored / done / 1000:.0f}")
