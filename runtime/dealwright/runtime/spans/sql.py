"""A span for each statement within a trace. It has the statement's text, and never its values."""

import re
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from asyncpg.connection import LoggedQuery
from opentelemetry.trace import Span, SpanKind

from dealwright.runtime.telemetry import NO_SPAN, begin, fail, in_a_trace, span

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

_SYSTEM = {"db.system.name": "postgresql"}
_TARGET = re.compile(r"\b(?:FROM|INTO|UPDATE)\s+(\w+)")
_SINCE = "dealwright.since"


def calling(function: str) -> AbstractContextManager[Span]:
    """One caller's share of a batched call, from joining the batch until its answer."""
    if not in_a_trace():
        return NO_SPAN
    return span(function, _SYSTEM | {"db.stored_procedure.name": function}, kind=SpanKind.CLIENT)


def trace_query(query: LoggedQuery) -> None:
    """An asyncpg query logger."""
    _record(query.query, datetime.now(UTC) - timedelta(seconds=query.elapsed), query.exception)


def trace_engine(engine: "Engine") -> None:
    """SQLAlchemy prepares its statements, and asyncpg's query loggers do not see those."""
    from sqlalchemy.event import listens_for

    @listens_for(engine, "before_cursor_execute")
    def before(connection: "Connection", *_: Any) -> None:
        connection.info[_SINCE] = datetime.now(UTC)

    @listens_for(engine, "after_cursor_execute")
    def after(connection: "Connection", cursor: object, statement: str, *_: Any) -> None:
        _record(statement, connection.info[_SINCE])


def _record(statement: str, since: datetime, error: BaseException | None = None) -> None:
    # What names no table, such as BEGIN or setting the tenant, would only clutter the trace.
    if not (in_a_trace() and (target := _TARGET.search(statement))):
        return
    words = statement.split()
    summary = f"{words[0]} {target[1]}"
    attributes = _SYSTEM | {"db.query.summary": summary, "db.query.text": " ".join(words)}
    query = begin(summary, attributes, kind=SpanKind.CLIENT, since=since)
    if error:
        fail(query, error)
    query.end()
