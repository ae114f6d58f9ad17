"""File locks. The kernel drops one when its last holder dies, so none is ever stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from dealwright.contracts.problems import Unavailable


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Keep other processes out of a folder, which is made, private, if it is missing."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = folder / "owner.lock"
    with lock.open("a") as file:
        if not try_lock(file):
            raise Unavailable(
                f"{folder} is in use by process {lock.read_text()}. "
                "Stop that one, or set DEALWRIGHT_HOME to another folder."
            )
        lock.write_text(str(os.getpid()))
        yield
