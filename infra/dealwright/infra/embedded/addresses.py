"""Ports and passwords, remembered in a server's folder so that a restart keeps its address."""

import os
import secrets
import socket
from pathlib import Path

HOST = "127.0.0.1"
USER = "dealwright"

# Below the range that outgoing connections draw from, so none takes a port during a restart.
PORTS = range(20_000, 32_000)
_given: set[int] = set()


def kept_port(file: Path) -> int:
    if not (file.exists() and is_free(int(file.read_text()))):
        write_private(file, str(free_port()))
    return int(file.read_text())


def kept_secret(file: Path) -> str:
    if not file.exists():
        write_private(file, secrets.token_hex(32))
    return file.read_text()


def write_private(file: Path, text: str) -> None:
    """Write all of the text or none of it, for the owner's eyes only."""
    draft = file.with_name(f"{file.name}.new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as out:
        out.write(text)
        out.flush()
        os.fsync(out)
    draft.replace(file)


def free_port() -> int:
    """Never the same twice, since its server may not have bound it yet."""
    while (port := secrets.choice(PORTS)) in _given or not is_free(port):
        pass
    _given.add(port)
    return port


def is_free(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        return False
    return True


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
