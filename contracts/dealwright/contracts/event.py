"""What an event is: its name and version, who may append it, and how it is read back."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import ValidationError

from dealwright.contracts.problems import Problem
from dealwright.contracts.values import Value, personal_fields

if TYPE_CHECKING:
    from dealwright.contracts.run import Run

Upcaster = Callable[[dict[str, Any]], dict[str, Any]]

EVENTS: dict[str, type["Event"]] = {}
"""Every event's current version, by its type, such as `lead.received.v1`."""

UPCASTERS: dict[str, Upcaster] = {}
"""For each superseded type, the step that takes its data to the next version."""

AGENT_SERVICES = ("research", "strategist", "quoting", "compliance", "delivery", "checks")


class UnknownContract(Problem):
    """The log holds an event that only another release can read."""

    status = 500


class Event(Value):
    """Declared as `class LeadReceived(Event, name="lead.received", by=["gateway"])`.

    `by` lists the services whose database roles may append it. A class without a name only shares
    fields between events.
    """

    NAME: ClassVar[str]
    TYPE: ClassVar[str]
    WRITERS: ClassVar[tuple[str, ...]]
    PERSONAL: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, name: str = "", by: Iterable[str] = (), version: int = 1) -> None:
        super().__init_subclass__()
        if name:
            cls.NAME, cls.TYPE, cls.WRITERS = name, f"{name}.v{version}", tuple(by)
            EVENTS[cls.TYPE] = cls

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        cls.PERSONAL = personal_fields(cls)

    def apply(self, run: "Run", recorded: "Recorded") -> None:
        """Change the run, which is a copy: replace its fields, never mutate what they hold."""

    def people(self) -> Iterable[str]:
        """The addresses of the people that this event brings into its run, for erasure to find."""
        return ()

    def public_json(self) -> str:
        """The event without its personal fields. It is valid against the same contract."""
        return self.model_dump_json(exclude=self.PERSONAL)


@dataclass(slots=True)
class Recorded:
    """An event in its place in the log."""

    event: Event
    tenant: str
    stream: str
    version: int
    time: datetime
    actor: str
    position: int = 0
    cause: int | None = None
    traceparent: str | None = None


def parse(type_: str, data: str | bytes) -> Event:
    """Read a stored event as the current version of its contract."""
    if contract := EVENTS.get(type_):
        try:
            return contract.model_validate_json(data)
        except ValidationError as error:  # Its text quotes the data.
            path = error.errors()[0]["loc"]
            # Within a personal field, even a key may be what a stranger typed.
            key = path[0] if path and path[0] in contract.PERSONAL else ".".join(map(str, path))
            raise UnknownContract(
                f"The log holds a {type_} whose `{key}` this release cannot read. Go back to the "
                "code that wrote it, or give the event a new version with an upcaster."
            ) from None
    if upcast := UPCASTERS.get(type_):
        name, _, version = type_.rpartition(".v")
        return parse(f"{name}.v{int(version) + 1}", json.dumps(upcast(json.loads(data))))
    raise UnknownContract(f"The log holds {type_}, which this release cannot read. Upgrade it.")
