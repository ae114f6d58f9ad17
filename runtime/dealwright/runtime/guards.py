"""Conditions on an append that span streams. The database checks them under the tenant's lock."""

from typing import Literal, NamedTuple

Refusal = Literal["no_tenant", "conflict", "settings", "no_room", "present", "claimed", "limit"]


class KeyClaim(NamedTuple):
    """Takes a key for the appending stream, unless a stream other than `replaces` holds it."""

    key: str
    replaces: str | None = None


class Tally(NamedTuple):
    """Adds to today's sum (UTC), unless the last `days` would then be over the ceiling."""

    key: str
    amount: int = 1
    ceiling: int | None = None
    days: int = 1
    shared: bool = False
    """Counted over the whole installation, not for the tenant."""


class Guards(NamedTuple):
    settings: int | None = None
    """The version of the tenant's stream that the decision was made under."""
    room: int | None = None
    """Fewer than this many runs are working in the run's lane."""
    absent: tuple[str, ...] = ()
    """Keys that are not claimed, nor is any `key/...` under them. A refusal names the first."""
    claims: tuple[KeyClaim, ...] = ()
    releases: tuple[str, ...] = ()
    """Keys that the appending stream gives up, if it holds them."""
    tallies: tuple[Tally, ...] = ()


UNGUARDED = Guards()


class Refused(Exception):
    """Nothing was appended."""

    def __init__(self, refusal: Refusal, key: str | None, holder: str | None) -> None:
        super().__init__(refusal)
        self.refusal, self.key, self.holder = refusal, key, holder

    @property
    def outdated(self) -> bool:
        """The stream or the tenant's settings moved on, so deciding again may succeed."""
        return self.refusal in ("conflict", "settings")
