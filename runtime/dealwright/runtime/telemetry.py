"""Spans, and their export over OTLP. Without a collector, each function here returns at once."""

import asyncio
import os
import socket
import threading
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from datetime import datetime
from importlib.metadata import version

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace import Link, Span, SpanKind
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

Attributes = Mapping[str, str | int | Sequence[str]]

NEW_TRACE = ""
"""As a `parent`, it starts a trace whatever the current span is."""
NO_SPAN: AbstractContextManager[Span] = nullcontext(trace.INVALID_SPAN)

_SECONDS_TO_FLUSH = 1
_propagator = TraceContextTextMapPropagator()
_tracer: trace.Tracer | None = None


def collector() -> str | None:
    """Where the standard `OTEL_*` variables say that spans go."""
    read = os.environ.get
    if read("OTEL_SDK_DISABLED", "").lower() == "true" or read("OTEL_TRACES_EXPORTER") == "none":
        return None
    base = read("OTEL_EXPORTER_OTLP_ENDPOINT", "").rstrip("/")
    return read("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or (f"{base}/v1/traces" if base else None)


@asynccontextmanager
async def exporting(service: str) -> AsyncIterator[None]:
    """Sends spans from a thread with a bounded queue, so no caller waits for the collector."""
    global _tracer
    if _tracer or not collector():
        yield
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create(
        {
            "service.name": service,
            "service.version": version("dealwright"),
            "host.name": socket.gethostname(),
            "process.pid": os.getpid(),
        }
    )
    # Not the global provider: libraries would add their own spans, with the text of exceptions.
    provider = TracerProvider(
        resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False
    )
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    _tracer = provider.get_tracer("dealwright")
    try:
        yield
    finally:
        _tracer = None
        flushing = threading.Thread(target=provider.shutdown, daemon=True)
        flushing.start()
        await asyncio.to_thread(flushing.join, _SECONDS_TO_FLUSH)


def tracing() -> bool:
    return _tracer is not None


def in_a_trace() -> bool:
    """False in background work, whose polling is not worth a trace."""
    return _tracer is not None and trace.get_current_span().get_span_context().is_valid


def span(
    name: str,
    attributes: Attributes | None = None,
    *,
    parent: str | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
) -> AbstractContextManager[Span]:
    """A span under the `parent` traceparent, or else under the current span."""
    if _tracer is None:
        return NO_SPAN
    return _current(begin(name, attributes, parent=parent, kind=kind))


def begin(
    name: str,
    attributes: Attributes | None = None,
    *,
    parent: str | None = None,
    kind: SpanKind = SpanKind.INTERNAL,
    since: datetime | None = None,
) -> Span:
    """A span that the caller ends. If it leaves the current span's trace, it links back to it."""
    if _tracer is None:
        return trace.INVALID_SPAN
    context, links = None, []
    if parent is not None:
        context = _propagator.extract({"traceparent": parent}, Context())
        here, there = (trace.get_current_span(each).get_span_context() for each in (None, context))
        links = [Link(here)] if here.is_valid and here.trace_id != there.trace_id else []
    start = int(since.timestamp() * 1e9) if since else None
    return _tracer.start_span(name, context, kind, attributes, links, start)


class Overtaken(Exception):
    """Work is dropped because the world moved on, which is no error of its span."""


def fail(failed: Span, error: BaseException) -> None:
    """An exception's text can quote a customer, so only its type is recorded."""
    failed.set_status(trace.StatusCode.ERROR)
    failed.set_attribute("error.type", type(error).__name__)


def untraced() -> AbstractContextManager[Span]:
    """For work that many traces share, and that belongs to none of them."""
    return trace.use_span(trace.INVALID_SPAN) if _tracer else NO_SPAN


def traceparent(of: Span | None = None) -> str | None:
    """The W3C header for a span, by default the current one."""
    return trace_headers(of).get("traceparent")


def trace_headers(of: Span | None = None) -> dict[str, str]:
    """What carries the trace on to a request's receiver."""
    headers: dict[str, str] = {}
    if _tracer:
        _propagator.inject(headers, trace.set_span_in_context(of) if of else None)
    return headers


def trace_id(traceparent: str) -> str:
    return traceparent.split("-")[1]


@contextmanager
def _current(started: Span) -> Iterator[Span]:
    with trace.use_span(started, True, record_exception=False, set_status_on_exception=False):
        try:
            yield started
        except Overtaken:
            started.set_attribute("dealwright.overtaken", True)
            raise
        except Exception as error:
            fail(started, error)
            raise
