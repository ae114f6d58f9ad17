"""Commands, endpoints and pages of `dealwright up`, at a usual size and at ten times that."""

import csv
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import company
from benchmarks.browser import dashboard
from benchmarks.contest import Effort, Figure, alternate
from benchmarks.hosts import DEALWRIGHT, cpu_seconds, up
from benchmarks.table import Row
from dealwright.cli.client import Api
from dealwright.cli.waiting import settled

Turns = dict[str, Callable[[], object]]

_READING = (
    *("--help", "token --user ann --role viewer", "login", "mail", "mode", "doctor"),
    *("runs", "runs --search routes", "runs {run}", "reviews", "edits", "examples show"),
    *("key list", "policy show", "policy backtest {policy}", "export", "rebuild"),
    *("tenant add other", "redrive --all", "env", "eval"),
)
_PAGES = ("/", "/inbox", "/runs/{run}", "/insights", "/settings/policy")
_ENDPOINTS = (
    *("/v1/views/board", "/v1/views/board?q=nothing", "/v1/views/inbox", "/v1/views/funnel"),
    *("/v1/views/runs/{run}", "/v1/runs/{run}", "/v1/runs/{run}/events", "/v1/products?q=boot+7"),
)


def measure(effort: Effort) -> Iterator[Row]:
    size = effort.size(200, quick=20)
    yield Row(
        "Sizes below",
        *(
            f"{n:,} leads, {5 * n:,} accounts and products, {n // 20} lines to a quote"
            for n in (size, 10 * size)
        ),
    )
    with TemporaryDirectory(prefix="dealwright-bench-") as folder:
        usual, large = (_times(Path(folder, str(n)), n, effort) for n in (size, 10 * size))
    for name in usual:
        yield Row(name, f"{usual[name]:,.0f}", f"At ten times {large[name]:,.0f}")


def _times(folder: Path, size: int, effort: Effort) -> dict[str, Figure]:
    folder.mkdir()
    home, policy = folder / "home", folder / "policy.yaml"
    policy.write_text(company.POLICY)
    with up(home) as (api, _):
        times = _timed(_loading(folder, policy, size), rounds=1)
        _at_rest(api)
        run = api.get("/v1/views/board")["cards"][0]["id"]
        said = {"run": run, "policy": policy}
        turns = {f"`{each}`": partial(_run, each.format(**said)) for each in _READING}
        turns |= {f"GET {p}": partial(api.request, "GET", p.format(**said)) for p in _ENDPOINTS}
        times |= _timed(turns | _deciding(api, size // 20), effort.rounds)
        with dashboard(api) as load:
            turns = {f"The page {p}": partial(load, p.format(**said)) for p in _PAGES}
            times |= _timed(turns, effort.rounds)
    began = time.perf_counter()
    with up(home) as (api, process):
        times["A warm `up`, ms"] = Figure((1000 * (time.perf_counter() - began),))
        time.sleep(effort.size(10, quick=2))  # It loads the embedding model after it is ready.

        def idle() -> float:
            family = [process, *process.children(recursive=True)]
            before = sum(map(cpu_seconds, family))
            time.sleep(3)
            return 1000 * (sum(map(cpu_seconds, family)) - before) / 3

        return times | alternate(
            {"Idle, with its servers, ms of CPU a second": idle}, effort.rounds
        )


def _loading(folder: Path, policy: Path, size: int) -> Turns:
    random, many = Random(size), range(5 * size)
    rows = {
        "accounts": (
            {"Id": n, "Name": f"Firm {n}", "Website": company.domain(n), "Industry": "Haulage"}
            for n in many
        ),
        "products": (
            {"SKU": f"P-{n}", "Name": f"Boot {n}", "Unit price": f"{n % 9}.90", "Stock": 1000}
            for n in many
        ),
        "leads": (company.lead(random, len(many)) for _ in range(size)),
    }
    files = {name: _write(folder / f"{name}.csv", each) for name, each in rows.items()}
    return {
        "`policy set`": partial(_run, f"policy set {policy}"),
        "`import` of accounts": partial(_run, f"import {files['accounts']}"),
        "`import` of products": partial(_run, f"import {files['products']}"),
        "`leads --wait`": partial(_run, f"leads {files['leads']} --yes --wait"),
    }


def _deciding(api: Api, lines: int) -> Turns:
    """Each turn takes the next of the waiting leads, or the quote that was just made."""
    waiting, quotes, random = api.get("/v1/views/inbox")["cards"], [], Random(lines)
    text = "Please quote:\n" + "\n".join(f"{n + 2} x P-{n}" for n in range(lines))

    def quote() -> None:
        asked = {"email": company.lead(random)["email"], "text": text}
        quotes.extend(settled(api, [api.post("/v1/quotes", asked)["id"]]))

    def send() -> None:
        _run(f"review {quotes[-1]['id']} approve --as manager --yes")
        [run] = settled(api, [quotes[-1]["id"]])
        if (run["outcome"], len(run["proposal"]["quote"]["lines"])) != ("captured", lines):
            raise RuntimeError(f"The quote was not mailed whole: {run}")

    return {
        "A quote request, until its review": quote,
        "`review approve` of that quote, until its PDF is mailed": send,
        "`cancel`": lambda: _run(f"cancel {waiting.pop()['id']}"),
        "`erase`": lambda: _run(f"erase {waiting.pop()['email']} --yes"),
    }


def _timed(turns: Turns, rounds: int) -> dict[str, Figure]:
    def milliseconds(turn: Callable[[], object]) -> float:
        began = time.perf_counter()
        turn()
        return 1000 * (time.perf_counter() - began)

    return alternate({f"{name}, ms": partial(milliseconds, t) for name, t in turns.items()}, rounds)


def _run(arguments: str) -> None:
    done = subprocess.run([*DEALWRIGHT, *arguments.split()], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"`dealwright {arguments}` failed:\n{done.stdout}{done.stderr}")


def _at_rest(api: Api) -> None:
    while api.get("/v1/views/board", status=["queued", "working"])["cards"]:
        time.sleep(0.1)


def _write(file: Path, rows: Iterable[company.Record]) -> Path:
    rows = list(rows)
    with file.open("w", newline="") as out:
        writer = csv.DictWriter(out, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return file
