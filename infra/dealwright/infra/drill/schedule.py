"""The faults that a seed stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TypeVar

from dealwright.infra.services import SERVICES

PROCESSES = (*SERVICES, "delivery-2")
"""Delivery runs twice, so that one replica takes over the sends of another that is only frozen."""

_TARGETS = {
    "kill": PROCESSES,
    "freeze": PROCESSES,
    "kill the leader of": ("the broker",),
    "wipe": ("the broker",),
    "restart": ("PostgreSQL",),
    "crash": ("PostgreSQL",),
    "cut": ("PostgreSQL", "the broker", "the API"),
    "fail": ("SMTP", "the ERP", "the webhook", "the model"),
    "hang": ("SMTP", "the ERP", "the webhook", "the model"),
    "swallow": ("SMTP",),
}
_AGAIN = ("kill", "kill", "freeze", "freeze", "cut", "fail", "hang")
"""A round has each action once, and then these, which have many targets."""
_LONGEST = {"freeze": 8}

Each = TypeVar("Each")


@dataclass(frozen=True)
class Fault:
    action: str
    target: str
    size: int
    """Seconds for which the target is away or, for a peer, the calls that go wrong."""

    def __str__(self) -> str:
        return f"{self.action} {self.target}"


def schedule(seed: int, faults: int) -> list[Fault]:
    return list(islice(_rounds(Random(f"faults {seed}")), faults))


def _rounds(random: Random) -> Iterator[Fault]:
    targets = {action: _dealt(each, random) for action, each in _TARGETS.items()}
    while True:
        for actions in (list(_TARGETS), _AGAIN):
            for action in random.sample(actions, len(actions)):
                size = random.randint(1, _LONGEST.get(action, 3))
                yield Fault(action, next(targets[action]), size)


def _dealt(deck: Sequence[Each], random: Random) -> Iterator[Each]:
    """Every card comes up before any does again, so that a short drill misses little."""
    while True:
        yield from random.sample(deck, len(deck))
