"""Every metric. No label names a run or a tenant, so `/metrics` tells nobody who they are."""

from functools import cache
from typing import get_args

from prometheus_client import REGISTRY, Counter, Gauge, Histogram

from dealwright.contracts.due import ModelAgent
from dealwright.runtime.models.failures import Cause

TURN_SECONDS = Histogram(
    "dealwright_agent_turn_seconds",
    "How long an agent's turns took, with their loads and appends.",
    ["agent"],
    buckets=(0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120),
)
TURNS_UNDER_WAY = Gauge(
    "dealwright_agent_turns_under_way", "Turns that this replica has begun.", ["agent"]
)
FAILURES = Counter(
    "dealwright_agent_failures",
    "Failed attempts, by what came of them: `retry` or `dead_letter`.",
    ["agent", "result"],
)
REDELIVERIES = Counter(
    "dealwright_agent_redeliveries", "Messages that came again, retries among them.", ["agent"]
)
TOKENS = Counter("dealwright_agent_tokens", "Tokens that model calls used.", ["agent"])
DOLLARS = Counter("dealwright_agent_cost_dollars", "What model calls cost.", ["agent"])
FALLBACKS = Counter(
    "dealwright_model_fallbacks", "Times that the rules answered for a model.", ["agent", "cause"]
)

# A gauge without labels would read 0 in every process, so it has no registry until `export`.
SOCKETS = Gauge("dealwright_sockets", "Websockets that follow the views.", registry=None)
FAILING_FEEDS = Gauge(
    "dealwright_failing_feeds",
    "Event webhooks and review channels whose last attempt failed, counted for each tenant.",
    ["kind"],
)

# The dispatcher measures these for the whole installation. Its replicas agree, so take the maximum.
BACKLOG = Gauge("dealwright_agent_backlog", "Messages that are not yet acknowledged.", ["agent"])
OLDEST_SECONDS = Gauge(
    "dealwright_agent_oldest_message_seconds", "The age of the oldest of those.", ["agent"]
)
RUNS = Gauge("dealwright_runs", "Runs that are not done.", ["status"])
LAG_EVENTS = Gauge(
    "dealwright_dispatcher_lag_events", "Events that are not yet published.", registry=None
)
LAG_SECONDS = Gauge(
    "dealwright_dispatcher_lag_seconds", "The age of the oldest of those.", registry=None
)
MEASURED = Gauge(
    "dealwright_measured_timestamp_seconds",
    "When the dispatcher last measured the `log` and the `broker`.",
    ["source"],
)


def announce_agent(agent: str) -> None:
    """Prometheus sees no increase in a series that first appears at 1."""
    for result in ("retry", "dead_letter"):
        FAILURES.labels(agent, result)
    for metric in (TURN_SECONDS, REDELIVERIES, TOKENS, DOLLARS):
        metric.labels(agent)
    if agent in get_args(ModelAgent):
        for cause in get_args(Cause):
            FALLBACKS.labels(agent, cause)


@cache
def export(gauge: Gauge) -> None:
    """Says that this process measures the gauge."""
    REGISTRY.register(gauge)
