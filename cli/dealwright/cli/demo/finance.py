"""Fleetlight's finance agent, on a port of its own as anyone's would be."""

import json
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from dealwright.cli.demo.finance_agent import server
from dealwright.cli.demo.loading import with_dates
from dealwright.runtime.settings.remotes import FinanceAgent

_LEDGER = Path(__file__).with_name("fleetlight") / "ledger.json"
_PATIENCE = 60  # The story needs its answer, however busy the machine is.


@contextmanager
def finance_agent() -> Iterator[FinanceAgent]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        agent = server(json.loads(with_dates(_LEDGER.read_text("utf-8"))), listener)
        url = "http://{}:{}".format(*listener.getsockname())
        serving = Thread(target=agent.run, args=([listener],), daemon=True)
        serving.start()
        try:
            yield FinanceAgent(url=url, timeout=_PATIENCE)
        finally:
            agent.should_exit = True
            serving.join()
