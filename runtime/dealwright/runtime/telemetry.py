"""Tracing. A run is one trace: each event carries the span that appended it to the next."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

_tracer = trace.get_tracer("dealwright")
_propagator = TraceContextTextMapPropagator()
_recording = False


def start_tracing(service: str) -> None:
    """Export spans if the standard `OTEL_*` variables name a collector."""
    global _recording
    wanted = {"OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"}
    if _recording or not any(map(os.environ.get, wanted)):
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    name = os.environ.get("OTEL_SERVICE_NAME", service)
    provider = TracerProvider(resource=Resource.create({"service.name": name}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    _recording = True


@contextmanager
def span(
    name: str,
    attributes: dict[str, str | int] | None = None,
    *,
    parent: str | None = None,
    kind: trace.SpanKind = trace.SpanKind.INTERNAL,
) -> Iterator[trace.Span]:
    """A span under the `parent` traceparent, or else under the current span."""
    if not _recording:
        yield trace.INVALID_SPAN
        return
    context = _propagator.extract({"traceparent": parent}) if parent else None
    # An exception's text can quote a customer, so only its type is recorded.
    with _tracer.start_as_current_span(
        name, context, kind, attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            current.set_status(trace.StatusCode.ERROR)
            current.set_attribute("error.type", type(error).__name__)
            raise


def traceparent_within(run_traceparent: str | None) -> str | None:
    """The current span, unless that would take an event out of its run's trace."""
    if not _recording:
        return run_traceparent
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    current = carrier.get("traceparent")
    if run_traceparent is None or (current and current[:35] == run_traceparent[:35]):
        return current
    return run_traceparent
