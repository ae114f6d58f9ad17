"""A committed event, and the JetStream messages that carry it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import orjson

from dealwright.contracts.envelope import Envelope, event_subject, work_subject


class Message(NamedTuple):
    subject: str
    body: bytes
    headers: dict[str, str] | None = None


class Committed(NamedTuple):
    """A row of the log, without its personal data."""

    epoch: int
    tenant: str
    position: int
    stream: str
    version: int
    type: str
    time: datetime
    actor: str
    cause: int | None
    traceparent: str | None
    data: str
    wakes: Sequence[str]

    @property
    def id(self) -> str:
        return f"{self.epoch}.{self.tenant}.{self.position}"

    def event_message(self, traceparent: str | None = None) -> Message:
        """For whoever listens to events. For two minutes, the broker drops a repeat of its id."""
        subject = event_subject(self.type, self.tenant)
        return Message(subject, self._body(traceparent), {"Nats-Msg-Id": self.id})

    def work_message(self, agent: str, traceparent: str | None = None) -> Message:
        """For an agent that the event makes due. A repeat finds its work done.

        It must not have a `Nats-Msg-Id`. A restarted node forgets the ids of acknowledged messages,
        so it would store a repeat that the other nodes drop, and the stream would lose its leader.
        """
        return Message(work_subject(agent, self.tenant), self._body(traceparent))

    def _body(self, traceparent: str | None) -> bytes:
        envelope: Envelope = {
            "specversion": "1.0",
            "id": self.id,
            "source": f"/dealwright/{self.tenant}",
            "type": f"dealwright.{self.type}",
            "subject": self.stream,
            "time": self.time,
            "tenant": self.tenant,
            "position": str(self.position),
            "version": self.version,
            "actor": self.actor,
            "cause": None if self.cause is None else str(self.cause),
            "traceparent": traceparent or self.traceparent,
            "data": orjson.Fragment(self.data),
        }
        return orjson.dumps(envelope)
