"""How an event travels on JetStream: as CloudEvents 1.0 JSON, without personal data."""

from datetime import datetime
from typing import Any

from typing_extensions import TypedDict


class Envelope(TypedDict):
    specversion: str
    id: str
    source: str
    type: str
    subject: str
    """The stream: a run's id, or one of the tenant's own streams."""
    time: datetime
    tenant: str
    position: str
    """A string, since a CloudEvents integer ends at 2^31."""
    version: int
    actor: str
    cause: str | None
    traceparent: str | None
    data: Any


def event_subject(type_: str, tenant: str) -> str:
    """`dealwright.events.lead.received.acme` for `lead.received.v1`."""
    return f"dealwright.events.{type_.rpartition('.')[0]}.{tenant}"


def work_subject(agent: str, tenant: str) -> str:
    """Where an event goes a second time when it makes an agent due."""
    return f"dealwright.work.{agent}.{tenant}"
