"""Runs a second, and the time of one run alone, for each contestant at its best."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from benchmarks.contest import Contestant, Effort, alternate, contestant
from benchmarks.hosts import serve
from benchmarks.servers import Servers, servers
from benchmarks.steps import SUPPORT, TENANTS
from benchmarks.sweep import Start, final, processes, sweep, warmed
from benchmarks.table import Row
from dealwright.runtime.settings.core import Core

_OURS = "benchmarks.steps.ours"
_STYLES = ("sync", "async")
"""DBOS's two kinds of workflow, and LangGraph's two durabilities that store every step."""


def measure(effort: Effort) -> Iterator[Row]:
    with servers() as shared:
        yield from _throughput(shared, effort)
        yield from _latency(shared, effort)


def _throughput(shared: Servers, effort: Effort) -> Iterator[Row]:
    ours = {processes(1): _together(shared), processes(2): partial(_apart, shared)}
    allowance = Core().live_allowance
    best = {"ours": sweep(ours, (allowance, TENANTS * allowance), effort)}
    best["one tenant"] = replace(best["ours"], at_once=allowance)
    for peer in ("DBOS", "LangGraph"):
        starts = {
            f"{style}, {processes(n)}": _peer(shared, peer, style, n)
            for style in _STYLES
            for n in (1, 2)
        }
        best[peer] = sweep(starts, (4, 16, 64, 256), effort)
    best["ceiling"] = sweep({processes(1): _ceiling(shared)}, (128, 512), effort)
    rates = final(best, effort)
    said = {name: f"{rates[name]:,.0f}; {best[name]}" for name in best}
    for peer, target in (("DBOS", 3), ("LangGraph", 5)):
        ratio, key = rates["ours"] / rates[peer], f"steps_vs_{peer.lower()}"
        yield Row("Six steps, runs/s", said["ours"], f"{peer} {said[peer]}", ratio, target, key)
    ratio, peer = rates["one tenant"] / rates["LangGraph"], f"LangGraph {said['LangGraph']}"
    yield Row("Six steps for a single tenant, runs/s", said["one tenant"], peer, ratio)
    share = rates["ours"] / rates["ceiling"]
    yield Row("Our share of the ceiling", said["ours"], f"Bare clients {said['ceiling']}", share)


def _latency(shared: Servers, effort: Effort) -> Iterator[Row]:
    starts = {"ours": _together(shared)} | {
        f"{peer} {style}": _peer(shared, peer, style)
        for peer in ("DBOS", "LangGraph")
        for style in _STYLES[: effort.size(None, quick=1)]
    }
    with warmed(starts) as ready:
        turns = {name: partial(each.latency, 0.6) for name, each in ready.items()}
        times = alternate(turns, effort.rounds)
    ours = times["ours"]
    for peer, target, key in (("DBOS", 1 / 1.5, "latency_vs_dbos"), ("LangGraph", None, None)):
        name = min((n for n in times if n.startswith(peer)), key=lambda n: times[n].median)
        other = f"{name} {times[name]:.1f}"
        yield Row("One run alone, ms", f"{ours:.1f}", other, times[name] / ours, target, key)


def _together(shared: Servers) -> Start:
    return lambda: contestant(_OURS, shared.installation(), *SUPPORT)


@contextmanager
def _apart(shared: Servers) -> Iterator[Contestant]:
    """The agents in one process, and the dispatcher and the notifier in another."""
    environment = shared.installation()
    with serve(environment, *SUPPORT) as support, contestant(_OURS, environment) as agents:
        support.ready()
        yield agents


def _ceiling(shared: Servers) -> Start:
    return lambda: contestant("benchmarks.steps.ceiling", shared.installation())


def _peer(shared: Servers, name: str, style: str, count: int = 1) -> Start:
    module = f"benchmarks.steps.with_{name.lower()}"
    return lambda: contestant(module, {"DATABASE_URL": shared.database()}, style, processes=count)
