"""The command itself, with real servers and a process for each service."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from dealwright.infra.drill.schedule import PROCESSES
from dealwright.infra.embedded.locks import try_lock
from dealwright.infra.embedded.server import CHILD_LOCK


@pytest.fixture
def drill(tmp_path):
    """Starts one whose home is in `tmp_path`, under an operator's setting that it must not use."""
    env = os.environ | {"TMPDIR": str(tmp_path), "DEALWRIGHT_MAIL_BCC": "not an address"}
    started = []

    def start(*options):
        command = [sys.executable, "-m", "dealwright.cli", "drill", "--keep", *options]
        started.append(subprocess.Popen(command, env=env, stdout=subprocess.PIPE))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.stdout.close()
        process.wait()


def alive(folder):
    """A server holds its lock for exactly as long as it lives."""
    names = set()
    for lock in folder.glob(f"dealwright-drill-*/*/{CHILD_LOCK}"):
        with lock.open("a") as file:
            if not try_lock(file):
                names.add(lock.parent.name)
    return names


def wait_until(condition):
    while not condition():
        time.sleep(0.1)


@pytest.mark.timeout(400)
def test_every_guarantee_holds_through_one_fault_of_each_kind(drill, tmp_path):
    process = drill("--runs=150", "--faults=10", "--json")
    report = json.loads(process.communicate()[0])

    assert not {name: found for name, found in report["breaches"].items() if found}
    assert (process.returncode, report["passed"]) == (0, True)
    assert sum(report["runs"].values()) == 150
    assert report["mails"] > 100 and report["quotes"] > 0
    assert report["unknown_sends"] >= report["spoiled_calls"]["SMTP"]["swallow"] > 0
    assert not alive(tmp_path)


def test_nothing_outlives_a_drill_that_is_killed(drill, tmp_path):
    process = drill()
    wait_until(lambda: alive(tmp_path) >= set(PROCESSES))

    process.send_signal(signal.SIGKILL)

    wait_until(lambda: not alive(tmp_path))
    assert len(list(tmp_path.glob(f"*/*/{CHILD_LOCK}"))) == len(PROCESSES) + 4
