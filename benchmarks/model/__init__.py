"""The lead line behind a slow model: the research agent asks it who wrote each lead."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.hosts import Host, host


@contextmanager
def slow_model() -> Iterator[tuple[Host, dict[str, str]]]:
    """The mock, and the settings that point the agent at it."""
    with host("benchmarks.model.mock", {}) as mock:
        choice = {"model": "openai:mock", "base_url": f"{mock.ready().url}/v1"}
        yield mock, {"DEALWRIGHT_MODELS": json.dumps({"research": choice})}
