"""The folder where `up` keeps a local stack, and through which the other commands find it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def chosen(cls) -> "Home":
        path = os.environ.get("DEALWRIGHT_HOME") or platformdirs.user_data_path("dealwright")
        return cls(Path(path).expanduser().absolute())

    @property
    def demo(self) -> "Home":
        return Home(self.path / "demo")

    @property
    def secret_file(self) -> Path:
        return self.path / "secret"

    @property
    def address_file(self) -> Path:
        return self.path / "running.json"

    def url(self) -> str | None:
        """Where this home's stack listens, if it runs."""
        try:
            running = json.loads(self.address_file.read_text())
            os.kill(running["pid"], 0)
        except (FileNotFoundError, ProcessLookupError, PermissionError):
            return None
        return str(running["url"])
