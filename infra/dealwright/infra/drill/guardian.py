"""`python -m … HOME` outlives a drill that was killed, and ends what that left running."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dealwright.infra.embedded.server import CHILD_LOCK, end_orphan

if __name__ == "__main__":
    sys.stdin.read()  # The drill holds the other end for as long as it lives.
    folders = [lock.parent for lock in Path(sys.argv[1]).glob(f"*/{CHILD_LOCK}")]
    with ThreadPoolExecutor(len(folders) or 1) as pool:
        list(pool.map(end_orphan, folders))
