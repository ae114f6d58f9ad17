"""The usual way to build this product: one LangGraph graph on `AsyncPostgresSaver`.

Each node also writes an event row, which is what a dashboard and an audit would read.
"""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle
from typing import Any

import asyncpg
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import StateGraph
from psycopg import AsyncConnection
from psycopg.rows import dict_row

Record = Callable[[str, str, str], Awaitable[object]]
"""Writes an event row: run, node, data."""
Invoke = Callable[[dict[str, Any]], Awaitable[object]]

_EVENTS = """
    CREATE TABLE IF NOT EXISTS node_events (
        id bigserial PRIMARY KEY, run text, node text, data text
    );
    CREATE INDEX IF NOT EXISTS node_events_by_run ON node_events (run)
"""
_INSERT = "INSERT INTO node_events (run, node, data) VALUES ($1, $2, $3)"
_SAVERS = 8


@asynccontextmanager
async def checkpointed(
    build: Callable[[Record], "StateGraph[Any]"], durability: str = "sync"
) -> AsyncIterator[tuple[Invoke, Record]]:
    """A saver serialises its calls with a lock, so runs are spread over several."""
    url = os.environ["DATABASE_URL"]
    async with asyncpg.create_pool(url, min_size=_SAVERS, max_size=_SAVERS, reset=_keep) as pool:
        await pool.execute(_EVENTS)
        record = partial(pool.execute, _INSERT)
        graph = build(record)
        savers = [
            AsyncPostgresSaver(
                await AsyncConnection.connect(
                    url, autocommit=True, prepare_threshold=0, row_factory=dict_row
                )
            )
            for _ in range(_SAVERS)
        ]
        await savers[0].setup()
        compiled = cycle([graph.compile(saver) for saver in savers])

        def invoke(state: dict[str, Any]) -> Awaitable[object]:
            config = {"configurable": {"thread_id": state["id"]}}
            return next(compiled).ainvoke(state, config, durability=durability)

        yield invoke, record


async def _keep(connection: object) -> None:
    """Saves the round trip that resets a pooled connection."""
