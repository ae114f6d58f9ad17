"""Measures Dealwright beside its peers, and prints a Markdown table."""

import json
import os
import resource
import signal
import sys
import time
from argparse import ArgumentParser
from importlib import import_module

from benchmarks.contest import Effort
from benchmarks.table import HEADER, Row, markdown, ratios

USUAL = {
    "steps": "steps.compare",
    "leads": "leads.compare",
    "replicas": "model.replicas",
    "fairness": "model.fairness",
    "graph": "graph.compare",
    "fanout": "fanout.compare",
    "store": "store",
}
OPTIONAL = {"wide": "wide", "soak": "soak"}


def main() -> None:
    parser = ArgumentParser("python -m benchmarks", description=__doc__)
    choice = f"By default {', '.join(USUAL)}. There are also {', '.join(OPTIONAL)}."
    parser.add_argument("names", nargs="*", metavar="NAME", default=list(USUAL), help=choice)
    parser.add_argument("--json", action="store_true", help="End with the ratios as JSON.")
    parser.add_argument("--quick", action="store_true", help="Only show that they work.")
    options, modules = parser.parse_args(), USUAL | OPTIONAL
    if unknown := set(options.names) - modules.keys():
        parser.error(f"there is no benchmark {min(unknown)!r}. {choice}")

    _prepare_environment()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the children end too.
    print(HEADER, flush=True)
    rows: list[Row] = []
    for name in options.names:
        began = time.monotonic()
        for row in import_module(f"benchmarks.{modules[name]}").measure(Effort(options.quick)):
            rows.append(row)
            print(markdown(row), flush=True)
        print(f"({name} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
    if options.json:
        print(json.dumps(ratios(rows)))


def _prepare_environment() -> None:
    """An operator's own settings must not send this load to real servers."""
    for name in list(os.environ):
        ours = name.startswith(("DEALWRIGHT_", "OTEL_", "LANGSMITH_", "LANGCHAIN_"))
        if ours and name not in ("DEALWRIGHT_CACHE", "DEALWRIGHT_CONDA_CHANNEL"):
            del os.environ[name]
    os.environ |= {"DEALWRIGHT_CONFIG": os.devnull, "no_proxy": "127.0.0.1"}
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16_384), most))


if __name__ == "__main__":
    main()
