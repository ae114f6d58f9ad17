"""A process that outlives its killed parent, and ends the servers that it left running."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dealwright.infra.embedded.server import end_orphan, server_folders


def guardian(home: Path) -> subprocess.Popen[bytes]:
    """A context manager: no server in a folder of `home` outlives the block, or this process."""
    command = [sys.executable, "-m", __name__, str(home)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)


if __name__ == "__main__":
    sys.stdin.read()  # The parent holds the other end for as long as it lives.
    folders = server_folders(Path(sys.argv[1]))
    with ThreadPoolExecutor(len(folders) or 1) as pool:
        list(pool.map(end_orphan, folders))
