"""Waiting until the agents have done what they can for some runs."""

import math
import time
from collections.abc import Sequence
from typing import Any

from dealwright.cli.client import Api
from dealwright.cli.terminal import err

_BUSY = ("queued", "working")


def settled(api: Api, ids: Sequence[str], patience: float = math.inf) -> list[dict[str, Any]]:
    """The runs, once each is done, has failed, or waits for a person or a timer.

    After `patience` seconds they are given as they are.
    """
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    deadline = time.monotonic() + patience
    columns = "The agents are working", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        return [_settled(api, id, deadline) for id in bar.track(ids)]


def _settled(api: Api, id: str, deadline: float) -> dict[str, Any]:
    pause = 0.02
    while True:
        run: dict[str, Any] = api.get(f"/v1/runs/{id}")
        if run["status"] not in _BUSY or time.monotonic() > deadline:
            return run
        # A stopped tenant admits nothing, so a queued run would be awaited for ever.
        if run["status"] == "queued" and api.get("/v1/tenant")["mode"] == "stopped":
            return run
        time.sleep(pause)
        pause = min(pause * 1.5, 1)
