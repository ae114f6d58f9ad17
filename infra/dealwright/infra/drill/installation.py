"""The drill's own PostgreSQL, three NATS nodes, and a process for each service."""

import asyncio
import os
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from dealwright.infra import embedded
from dealwright.infra.drill.schedule import PROCESSES
from dealwright.infra.embedded.addresses import HOST, free_port
from dealwright.infra.embedded.guardian import guardian
from dealwright.infra.embedded.server import Launch, Server

NODES = ("nats-1", "nats-2", "nats-3")

# The operator's own addresses and keys must not reach a service that is about to mail thousands.
_NOT_INHERITED = ("DEALWRIGHT_", "OTEL_", "OPENAI_", "ANTHROPIC_")


@dataclass
class Installation:
    home: Path
    exits: ExitStack
    program: Sequence[str]
    """The `dealwright` command."""
    secret: str = field(default_factory=secrets.token_hex)
    servers: dict[str, Server[Any]] = field(default_factory=dict)
    urls: dict[str, str] = field(default_factory=dict)
    held_down: set[str] = field(default_factory=set)
    restarts: Counter[str] = field(default_factory=Counter)

    def start_servers(self) -> None:
        self._start("PostgreSQL", embedded.postgres(self.home / "postgres"))
        password, login = secrets.token_hex(), f"route:{secrets.token_hex()}"
        routes = {node: f"nats://{login}@{HOST}:{free_port()}" for node in NODES}
        for node, route in routes.items():
            others = ",".join(each for each in routes.values() if each != route)
            options = [f"--name={node}", f"--log={self.home / node / 'all.log'}"]
            options += ["--cluster_name=drill", f"--cluster={route}", f"--routes={others}"]
            options += ["--no_advertise"]  # Or clients would find their way around the relays.
            self._start(node, embedded.nats(self.home / node, *options, password=password))

    def start_services(self, settings: Mapping[str, object]) -> None:
        env = {key: value for key, value in os.environ.items() if not _withheld(key)}
        env |= {"NO_PROXY": HOST, "no_proxy": HOST}
        for name, value in settings.items():
            text = value if isinstance(value, str) else orjson.dumps(value).decode()
            env[f"DEALWRIGHT_{name.upper()}"] = text
        for name in PROCESSES:
            self._start(name, self._service(name, env))

    async def supervise(self) -> None:
        """Start again whatever has ended, as an orchestrator would."""
        while True:
            await asyncio.sleep(0.2)
            for name in PROCESSES:
                server = self.servers[name]
                if not server.running and name not in self.held_down:
                    self.restarts[name] += 1
                    await asyncio.to_thread(server.start)

    def _start(self, name: str, server: Server[str]) -> None:
        self.urls[name] = self.exits.enter_context(server)
        self.servers[name] = server
        if name != "PostgreSQL":  # It has children of its own to stop.
            self.exits.callback(server.kill)  # The one signal that a frozen process obeys.

    def _service(self, name: str, env: Mapping[str, str]) -> Server[str]:
        port = free_port()

        def prepare(folder: Path) -> Launch[str]:
            if (last := folder / "server.log").exists():
                with (folder / "earlier.log").open("ab") as earlier:
                    earlier.write(last.read_bytes())
            command = [*self.program, "serve", name.partition("-")[0], f"--port={port}"]
            return Launch(f"http://{HOST}:{port}", command, lambda: True, env, {"cwd": folder})

        return Server(name, self.home / name, prepare)


@contextmanager
def installed(home: Path, program: Sequence[str]) -> Iterator[Installation]:
    """Nothing that is started within outlives the block, or this process."""
    with guardian(home), ExitStack() as exits:
        yield Installation(home, exits, program)


def _withheld(variable: str) -> bool:
    return variable.upper().startswith(_NOT_INHERITED) and variable != "DEALWRIGHT_CACHE"
