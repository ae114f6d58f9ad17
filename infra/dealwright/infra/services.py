"""Finds the services and agents that a process was asked to run."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from importlib import import_module

from dealwright.contracts.problems import Invalid
from dealwright.runtime.service import Service

SERVICES = (
    "dispatcher",
    "compliance",
    "research",
    "strategist",
    "quoting",
    "delivery",
    "notifier",
    "gateway",
)
_NEEDED_BY_UP = {"gateway", "compliance"}
"""It adds its tenant through the API."""


def select(names: Iterable[str] = SERVICES) -> list[Service]:
    """Each name is a whole service, one agent (`writer`), or one part of a service.

    `agent:research` is only the agent of that name, and `service:research` is all but its agents.
    """
    return [_part(name) for name in dict.fromkeys(names)]


def left_out(names: Collection[str]) -> list[str]:
    """The names that `up --without` takes, as `select` takes them.

    `all` stands for every agent, and a name that a service has too is only the agent.
    """
    known = agent_names()
    named = [each for name in names for each in (known if name == "all" else [name])]
    return [f"agent:{name}" if name in known and name in SERVICES else name for name in named]


def all_but(names: Collection[str]) -> list[Service]:
    """What `up` runs."""
    parts = select(left_out(names))
    agents = [each.name for part in parts for each in part.agents]
    apart = {part.name for part in parts if not part.is_only_agents}
    if needed := sorted(apart & _NEEDED_BY_UP):
        raise Invalid(f"`up` cannot start without {needed[0]}, though `serve` can add replicas.")
    left = []
    for service in select():
        kept = [each for each in service.agents if each.name not in agents]
        if service.name not in apart:
            left.append(replace(service, agents=kept))
        elif kept:
            left.append(Service(service.name, agents=kept))
    return left


def agent_names() -> list[str]:
    return [agent.name for service in select() for agent in service.agents]


def _part(name: str) -> Service:
    kind, _, bare = name.rpartition(":")
    if bare in SERVICES and kind in ("", "service"):
        return replace(_service(bare), agents=()) if kind else _service(bare)
    for service in map(_service, SERVICES):
        for agent in service.agents:
            if agent.name == bare and kind in ("", "agent"):
                return Service(service.name, agents=[agent])
    services, agents = ", ".join(SERVICES), ", ".join(agent_names())
    raise Invalid(f"{name!r} is no service ({services}) and no agent ({agents}).")


def _service(name: str) -> Service:
    service: Service = import_module(f"dealwright.{name}.service").service
    return service
