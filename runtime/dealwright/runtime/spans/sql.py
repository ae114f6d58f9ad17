"""A span for each statement within a trace. It has the statement's text, and never its values."""

import re
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from asyncpg.connection import LoggedQuery
from opentelemetry.trace import Span, SpanKind

from dealwright.runtime.telemetry import NO_SPAN, begin, fail, in_a_trace, span

_SYSTEM = {"db.system.name": "postgresql"}
_TABLE = re.compile(r"\b(?:FROM|INTO|UPDATE)\s+(\w+)")
_FUNCTION = re.compile(r"SELECT (?!set_config)(\w+)\(")


def calling(function: str) -> AbstractContextManager[Span]:
    """One caller's share of a batched call, from joining the batch until its answer."""
    if not in_a_trace():
        return NO_SPAN
    return span(function, _SYSTEM | {"db.stored_procedure.name": function}, kind=SpanKind.CLIENT)


def trace_query(query: LoggedQuery) -> None:
    """An asyncpg query logger."""
    target = in_a_trace() and (_TABLE.search(query.query) or _FUNCTION.match(query.query))
    if not target:  # BEGIN and setting the tenant would only clutter the trace.
        return
    words = query.query.split()
    summary = f"{words[0]} {target[1]}"
    attributes = _SYSTEM | {"db.query.summary": summary, "db.query.text": " ".join(words)}
    since = datetime.now(UTC) - timedelta(seconds=query.elapsed)
    statement = begin(summary, attributes, kind=SpanKind.CLIENT, since=since)
    if query.exception:
        fail(statement, query.exception)
    statement.end()
