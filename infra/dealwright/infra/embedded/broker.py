"""nats-server with JetStream."""

from functools import partial
from pathlib import Path

from dealwright.infra.embedded.addresses import (
    HOST,
    USER,
    answers,
    kept_port,
    kept_secret,
    write_private,
)
from dealwright.infra.embedded.programs import nats_server
from dealwright.infra.embedded.server import Launch, Server


def nats(folder: Path, *options: str, password: str | None = None) -> Server[str]:
    """Gives the URL. The nodes of a cluster take nats-server's options and share a password."""
    return Server("nats-server", folder, partial(_prepare, options, password))


def _prepare(options: tuple[str, ...], password: str | None, folder: Path) -> Launch[str]:
    password, port = password or kept_secret(folder / "password"), kept_port(folder / "port")
    # In a file, since every user of the machine can read a command line.
    config = folder / "nats.conf"
    write_private(config, f'authorization {{ user: {USER}, password: "{password}" }}\n')
    listen = [f"--addr={HOST}", f"--port={port}"]
    jetstream = ["--jetstream", f"--store_dir={folder}"]
    return Launch(
        address=f"nats://{USER}:{password}@{HOST}:{port}",
        command=[nats_server(), f"--config={config}", *listen, *jetstream, *options],
        is_ready=partial(answers, port),
    )
