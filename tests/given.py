"""Runs made from events, for testing rules without servers."""

from datetime import UTC, datetime

from dealwright.contracts.event import Recorded
from dealwright.contracts.requests import LeadReceived, QuoteRequested, Request, Source
from dealwright.contracts.run import evolve

NOW = datetime(2027, 1, 4, 9, 0, tzinfo=UTC)


def lead(source="form", **request):
    request = {"email": "ada@byrne.example", "name": "Ada Byrne"} | request
    return LeadReceived(request=Request(**request), source=Source(kind=source), salt="salt")


def quote_request(source="form", **request):
    return QuoteRequested(**dict(lead(source, **request)))


def given(*events, run=None, at=NOW):
    """The run after these events. Write `(actor, event)` where the actor matters."""
    pairs = [each if isinstance(each, tuple) else ("someone", each) for each in events]
    recorded = [
        Recorded(event, "acme", "run1", version, at, actor)
        for version, (actor, event) in enumerate(pairs, run.version + 1 if run else 1)
    ]
    return evolve(run, recorded)
