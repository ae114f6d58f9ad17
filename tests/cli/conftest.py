import asyncio
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from dealwright.cli import terminal
from dealwright.cli.main import main
from dealwright.infra.embedded.server import CHILD_LOCK, end_orphan

PROGRAM = Path(sys.executable).with_name("dealwright")


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """A home of the test's own, and none of the developer's settings."""
    for name in list(os.environ):
        if name.startswith("DEALWRIGHT_") and name != "DEALWRIGHT_CACHE":
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DEALWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "160")
    for console in (terminal.out, terminal.err):  # They may have read COLUMNS already.
        monkeypatch.setattr(console, "width", 160)
    yield tmp_path / "home"
    for lock in tmp_path.rglob(CHILD_LOCK):
        end_orphan(lock.parent)


@pytest.fixture
def command(monkeypatch, capsys):
    """`await command("mode", "auto")` runs it in this process, and gives a `Result`."""

    def run(arguments, piped):
        monkeypatch.setattr(sys, "stdin", io.StringIO(piped))
        monkeypatch.setattr(sys, "argv", ["dealwright", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        return Result(ended.value.code, *capsys.readouterr())

    return lambda *arguments, piped="": asyncio.to_thread(run, arguments, piped)


@pytest.fixture
def cli(command, team, monkeypatch):
    """The same, as the admin of `team`."""
    monkeypatch.setenv("DEALWRIGHT_URL", team.stack.url)
    monkeypatch.setenv("DEALWRIGHT_TOKEN", team.token())
    return command


class Spawned(subprocess.Popen):
    def read_until(self, words):
        printed = ""
        for line in self.stdout:
            printed += line
            if words in line:
                return printed
        pytest.fail(f"It ended without saying {words!r}:\n{printed}")


@pytest.fixture
def spawn(home):
    """Starts the installed command as a process, which ends with the test."""
    processes = []

    def start(*arguments, **variables):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        processes.append(Spawned([PROGRAM, *arguments], env=os.environ | variables, **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
