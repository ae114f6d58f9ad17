"""The suppression list: one stream for each address, named by the address's keyed hash."""

from typing import Literal

from dealwright.contracts.event import Event

Cause = Literal["unsubscribed", "bounced", "complained", "listed"]


def suppression(person: str) -> str:
    """The stream, and the claim that stops mail, for a person's key."""
    return f"suppression:{person}"


def objections(person: str) -> str:
    """The key under which a person's opt-outs and complaints lie while they wait in the inbox."""
    return f"objections:{person}"


def objection(person: str, run: str) -> str:
    return f"{objections(person)}/{run}"


class AddressSuppressed(Event, name="address.suppressed", by=["gateway", "delivery", "compliance"]):
    """Nothing more is sent to this address, whatever has been approved."""

    cause: Cause
