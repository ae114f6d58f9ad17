"""Six-step runs and views in a store with a million events of 1,000 tenants, and in a new one."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks.contest import Effort, alternate, contestant
from benchmarks.hosts import TENANT, token
from benchmarks.servers import servers, sql, until
from benchmarks.steps import SUPPORT
from benchmarks.table import Row
from dealwright.cli.client import Api
from dealwright.infra.embedded.addresses import HOST, free_port
from dealwright.runtime.settings.core import Core

_OURS = "benchmarks.steps.ours"
_RUNS_OF_A_TENANT = 144
_IN_FLIGHT = Core().live_allowance
"""Of seven events each."""
_VIEWS = ("board", "inbox", "funnel")
_COPY = """
    DO $$ DECLARE name text; columns text; BEGIN
        -- The copies count as published, as old events would be.
        INSERT INTO cursors SELECT tenant, position FROM heads
        ON CONFLICT (tenant) DO UPDATE SET position = excluded.position;
        FOR name, columns IN
            SELECT table_name, string_agg(quote_ident(column_name), ',')
                FILTER (WHERE column_name <> 'tenant')
            FROM information_schema.columns JOIN pg_tables ON tablename = table_name
            WHERE table_schema = 'public'
            GROUP BY table_name HAVING bool_or(column_name = 'tenant')
        LOOP
            EXECUTE format(
                'INSERT INTO %I (tenant, %s) SELECT %L || n, %2$s
                 FROM generate_series(1, {copies}) n, %1$I WHERE tenant = %3$L ORDER BY 1',
                name, columns, '{tenant}'
            );
        END LOOP;
        UPDATE witness SET cursors = (SELECT json_object_agg(tenant, position) FROM cursors);
    END $$
"""


def measure(effort: Effort) -> Iterator[Row]:
    tenants = effort.size(1000, quick=20)
    with servers() as shared, ExitStack() as exits:
        stores = {
            name: shared.installation() | {"DEALWRIGHT_PORT": str(free_port())}
            for name in ("full", "empty")
        }
        events = _fill(stores["full"], tenants)
        _fill(stores["empty"], 1)
        ready = {
            name: exits.enter_context(contestant(_OURS, store, *SUPPORT))
            for name, store in stores.items()
        }
        # Views come first, while the measured tenant has the same runs in both.
        reads = {name: partial(_read_views, _api(store)) for name, store in stores.items()}
        views = alternate(reads, 2 * effort.rounds)
        for each in ready.values():
            each.throughput(_IN_FLIGHT, 0.5)
        seconds = effort.size(4, quick=0.5)
        turns = {
            name: partial(each.throughput, _IN_FLIGHT, seconds) for name, each in ready.items()
        }
        rates = alternate(turns, effort.rounds)
    work, aim = f"{events:,} events of {tenants:,} tenants stored", (0.8, "full_vs_empty_store")
    full, empty = rates["full"], rates["empty"]
    yield Row(f"{work}, runs/s", f"{full:,.0f}", f"Empty {empty:,.0f}", full / empty, *aim)
    full, empty = views["full"], views["empty"]
    yield Row(f"{work}, three views, ms", f"{full:.1f}", f"Empty {empty:.1f}", empty / full, *aim)


def _fill(store: Mapping[str, str], tenants: int) -> int:
    """Makes one tenant's real runs, and copies its rows for the others. Gives the events."""
    database = store["DEALWRIGHT_DATABASE_URL"]
    with contestant(_OURS, store, *SUPPORT) as ours:
        for _ in range(2):  # In halves, since runs past its allowance would go to another tenant.
            ours.throughput(_RUNS_OF_A_TENANT // 2, 0)
        until(database, "SELECT EXISTS (TABLE witness)")
    sql(database, _COPY.format(copies=tenants - 1, tenant=TENANT))
    sql(database, "VACUUM (ANALYZE) events, streams, mentions, heads, cursors, cards, figures")
    return sql(database, "SELECT sum(position)::bigint FROM heads")


def _api(store: Mapping[str, str]) -> Api:
    return Api(f"http://{HOST}:{store['DEALWRIGHT_PORT']}", token())


def _read_views(api: Api) -> float:
    times = []
    for _ in range(20):
        began = time.perf_counter()
        for view in _VIEWS:
            api.request("GET", f"/v1/views/{view}")
        times.append(time.perf_counter() - began)
    return 1000 * median(times)
