"""The suppression list: one stream for each address, named by the address's keyed hash."""

from typing import Literal

from dealwright.contracts.event import Event

Cause = Literal["unsubscribed", "bounced", "complained", "listed"]


def suppression(person: str) -> str:
    """The stream, and the claim that stops mail, for a person's key."""
    return f"suppression:{person}"


def opting_out(person: str) -> str:
    """The claim of a run that seems to ask for no more mail, until a person says otherwise."""
    return f"opting_out:{person}"


class AddressSuppressed(Event, name="address.suppressed", by=["gateway", "delivery", "compliance"]):
    """Nothing more is sent to this address, whatever has been approved."""

    cause: Cause
