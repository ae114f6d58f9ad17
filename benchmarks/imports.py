"""Import time and memory at 10,000 and 100,000 rows, with a live lead every quarter second.

Run `python -m benchmarks.imports [accounts|contacts|products]...`. Each size gets a new
`dealwright up`; memory is that process's.
"""

import json
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from benchmarks.hosts import resident_mb, up
from dealwright.cli.client import Api
from dealwright.cli.uploads import upload
from dealwright.cli.waiting import settled

SIZES = (10_000, 100_000)
FILES = {
    "accounts": (
        "Id,Name,Website,Industry,Employees,Rating",
        "{n},Firm {n},https://www.firm{n}.example/,Logistics,{small},Warm",
    ),
    "contacts": (
        "Id,First Name,Last Name,Email,Title,Account ID",
        "{n},Ann,Lee {n},ann{n}@firm{small}.example,Buyer,{small}",
    ),
    "products": ("SKU,Name,Unit price,Stock,Colour", "P-{n},Boot {n},{small}.90,{small},Black"),
}


def seconds_to_review(api: Api) -> float:
    started = time.monotonic()
    lead = {"email": f"ada@{uuid4().hex}.example", "message": "Could we see a demo?"}
    [run] = settled(api, [api.post("/v1/leads", lead)["id"]])
    if run["status"] != "needs_review":
        raise SystemExit(f"A live lead ended as {run['status']}.")
    return time.monotonic() - started


def measure(kind: str, rows: int, folder: Path) -> dict[str, float]:
    header, row = FILES[kind]
    file = folder / f"{kind}.csv"
    file.write_text("\n".join([header, *(row.format(n=n, small=n % 997) for n in range(rows))]))
    with up(folder / "home") as (api, process), ThreadPoolExecutor(1) as thread:
        idle = [seconds_to_review(api) for _ in range(10)]
        memory, leads, started = [resident_mb(process)], [], time.monotonic()
        job = thread.submit(lambda: (upload(api, "/v1/imports", file), time.monotonic()))
        while not job.done():
            leads.append(seconds_to_review(api))
            memory.append(resident_mb(process))
            time.sleep(0.25)
        report, finished = job.result()
    if report["outcomes"] != {"created": rows}:
        raise SystemExit(f"Not every row was created: {report['outcomes']}")
    return {
        "seconds": round(finished - started, 1),
        "mb_before": memory[0],
        "mb_peak": max(memory),
        "idle_lead_ms": round(1000 * statistics.median(idle)),
        "lead_median_ms": round(1000 * statistics.median(leads)),
        "lead_slowest_ms": round(1000 * max(leads)),
    }


if __name__ == "__main__":
    for kind in sys.argv[1:] or FILES:
        for rows in SIZES:
            with TemporaryDirectory(prefix="dealwright-bench-") as folder:
                result = measure(kind, rows, Path(folder))
            print(json.dumps({"kind": kind, "rows": rows} | result), flush=True)
