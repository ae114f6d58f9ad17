"""Finds the services and agents that a process was asked to run."""

from collections.abc import Iterable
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


def select(names: Iterable[str] = SERVICES) -> list[Service]:
    """Each name is a whole service, one agent (`writer`), or one part of a service.

    `agent:research` is only the agent of that name, and `service:research` is all but its agents.
    """
    return [_part(name) for name in dict.fromkeys(names)]


def _part(name: str) -> Service:
    kind, _, bare = name.rpartition(":")
    if bare in SERVICES and kind in ("", "service"):
        return replace(_service(bare), agents=()) if kind else _service(bare)
    agents = []
    for service in map(_service, SERVICES):
        for agent in service.agents:
            if agent.name == bare and kind in ("", "agent"):
                return Service(service.name, agents=[agent])
            agents.append(agent.name)
    raise Invalid(
        f"{name!r} is no service ({', '.join(SERVICES)}) and no agent ({', '.join(agents)})."
    )


def _service(name: str) -> Service:
    service: Service = import_module(f"dealwright.{name}.service").service
    return service
