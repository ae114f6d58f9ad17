"""A span for each statement within a trace. It has the statement's text, and never its values."""

import re
from contextlib import AbstractContextManager
from datetime import UTC, datetime, timedelta

from asyncpg.connection import LoggedQuery
from opentelemetry.trace import Span, SpanKind

from dealwright.runtime.telemetry import NO_SPAN, begin, fail, in_a_trace, span

_SYSTEM = {"db.system.name": "postgresql"}
_TARGET = re.compile(r"\b(?:FROM|INTO|UPDATE)\s+(\w+)")


def calling(function: str) -> AbstractContextManager[Span]:
    """One caller's share of a batched call, from joining the batch until its answer."""
    if not in_a_trace():
        return NO_SPAN
    return span(function, _SYSTEM | {"db.stored_procedure.name": function}, kind=SpanKind.CLIENT)


def trace_query(query: LoggedQuery) -> None:
    """An asyncpg query logger."""
    # What names no table, such as BEGIN or setting the tenant, would only clutter the trace.
    if not (in_a_trace() and (target := _TARGET.search(query.query))):
        return
    words = query.query.split()
    summary = f"{words[0]} {target[1]}"
    attributes = _SYSTEM | {"db.query.summary": summary, "db.query.text": " ".join(words)}
    since = datetime.now(UTC) - timedelta(seconds=query.elapsed)
    statement = begin(summary, attributes, kind=SpanKind.CLIENT, since=since)
    if query.exception:
        fail(statement, query.exception)
    statement.end()
