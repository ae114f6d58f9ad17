"""A run is one trace: each event carries the span that appended it on to whatever comes next."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from dealwright.contracts.event import Event
from dealwright.contracts.requests import RunStarted
from dealwright.contracts.run import Run
from dealwright.runtime.telemetry import (
    NEW_TRACE,
    NO_SPAN,
    begin,
    span,
    trace_id,
    traceparent,
    tracing,
)


def in_its_trace(
    before: Run | None, tenant: str, id: str, events: Sequence[Event]
) -> AbstractContextManager[str | None]:
    """Around an append to a run, whoever makes it. Gives the traceparent for its events."""
    if not tracing():
        return nullcontext(before.traceparent if before else None)
    return _in_its_trace(before, {"dealwright.tenant": tenant, "dealwright.run": id}, events[0])


@contextmanager
def _in_its_trace(before: Run | None, names: dict[str, str], event: Event) -> Iterator[str | None]:
    own, current = before.traceparent if before else None, traceparent()
    if own:
        inside = current is not None and trace_id(current) == trace_id(own)
    else:
        # A file starts many runs, and a follow-up starts in another run's turn.
        apart = isinstance(event, RunStarted) and event.source.lane != "live"
        inside = current is not None and not apart
    with NO_SPAN if inside else span(event.NAME, names, parent=own or NEW_TRACE):
        yield traceparent()
    # No process is there while a run waits, so whoever ends the wait records it.
    if before and own and (awaited := _awaited(before)):
        attributes = names | {"dealwright.wait": awaited}
        begin(f"wait {awaited}", attributes, parent=own, since=before.updated_at).end()


def _awaited(run: Run) -> str | None:
    if run.held_by:
        return "mode"
    if run.status in ("needs_review", "failed"):
        return "human"
    if run.queued:
        return "admission"
    return "timer" if run.postponed_until else None


def trace_url(template: str, run: Run) -> str | None:
    """Nothing for a run that was not traced, or that the sampler left out."""
    if not (template and run.traceparent and int(run.traceparent[-2:], 16) & 1):
        return None
    return template.replace("{trace_id}", trace_id(run.traceparent))
