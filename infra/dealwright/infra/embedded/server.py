"""One server as a child process: started, awaited, stopped, and found again if orphaned."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from dealwright.contracts.problems import Unavailable
from dealwright.infra.embedded.locks import claim, try_lock

START_SECONDS = 120  # Recovery after a crash replays a log first.
STOP_SECONDS = 30

# The child inherits this lock, so it is held exactly as long as the child lives. The pid in the
# file is trusted only then, and so is never a stranger's after a reboot.
CHILD_LOCK = "child.lock"
# The child writes its own pid there, since the parent can be killed just after it has forked.
_WRITE_PID_AND_RUN = ["/bin/sh", "-c", 'echo $$ >&0 && exec "$@" </dev/null', "sh"]

Address = TypeVar("Address")


@dataclass(frozen=True)
class Launch(Generic[Address]):
    address: Address
    command: Sequence[str | Path]
    is_ready: Callable[[], bool]
    # The child's whole environment: a stray MP_SMTP_RELAY_HOST must not make the sink send mail.
    env: Mapping[str, str] = field(default_factory=dict)
    popen: Mapping[str, Any] = field(default_factory=dict)


class Server(Generic[Address]):
    """A context manager that gives the server's address once it is ready.

    Inside the block, `stop`, `kill` and `start` take it down and bring it back on that address.
    """

    def __init__(self, name: str, folder: Path, prepare: Callable[[Path], Launch[Address]]) -> None:
        self.name = name
        self.folder = folder.absolute()
        self.log = self.folder / "server.log"
        self._prepare = prepare

    def __enter__(self) -> Address:
        with ExitStack() as stack:
            stack.enter_context(claim(self.folder))
            end_orphan(self.folder)
            self.start()
            stack.callback(self.stop)
            self._cleanup = stack.pop_all()
        return self._address

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def start(self) -> None:
        with (self.folder / CHILD_LOCK).open("a") as lock:
            if not _wait_until(lambda: try_lock(lock), STOP_SECONDS):
                raise Unavailable(f"An earlier {self.name} still runs in {self.folder}.")
            lock.truncate(0)
            launch = self._prepare(self.folder)
            if self.log.exists():
                self.log.replace(self.log.with_suffix(".previous.log"))
            with self.log.open("w") as log:
                self._process = subprocess.Popen(
                    [*_WRITE_PID_AND_RUN, *launch.command],
                    env=launch.env,
                    stdin=lock,
                    stdout=log,
                    stderr=log,
                    pass_fds=[lock.fileno()],
                    # Ctrl-C is for the parent, which needs its servers until it has drained.
                    start_new_session=True,
                    **launch.popen,
                )
        self._address = launch.address
        try:
            self._await_ready(launch)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        # For PostgreSQL, SIGINT is the clean shutdown that does not wait for clients to leave.
        self._process.send_signal(signal.SIGINT)
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _await_ready(self, launch: Launch[Address]) -> None:
        settled = _wait_until(lambda: not self.running or launch.is_ready(), START_SECONDS)
        if not (settled and self.running):
            last_words = "\n".join(self.log.read_text(errors="replace").splitlines()[-8:])
            raise Unavailable(f"{self.name} did not start. From {self.log}:\n{last_words}")


def server_folders(home: Path) -> list[Path]:
    return [lock.parent for lock in home.glob(f"*/{CHILD_LOCK}")]


def end_orphan(folder: Path) -> None:
    """Stop the child that a killed parent left running in a folder that is now ours."""
    pid_file = folder / CHILD_LOCK
    with pid_file.open("a") as lock:
        _wait_until(lambda: try_lock(lock) or pid_file.stat().st_size > 0, STOP_SECONDS)
        for request in (signal.SIGINT, signal.SIGKILL):
            if try_lock(lock):
                return
            with suppress(ProcessLookupError):
                os.kill(int(pid_file.read_text()), request)
            _wait_until(lambda: try_lock(lock), STOP_SECONDS)


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
