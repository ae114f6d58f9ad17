"""Real servers as children of this process: on loopback, with their state in a folder.

with postgres(home / "postgres") as url:
    ...
"""

from dealwright.infra.embedded.broker import nats
from dealwright.infra.embedded.database import postgres
from dealwright.infra.embedded.server import Server
from dealwright.infra.embedded.sink import Sink, mailpit

__all__ = ["Server", "Sink", "mailpit", "nats", "postgres"]
