"""The folder where `up` keeps a local stack, and through which the other commands find it."""

import json
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from dealwright.cli.errors import Failure
from dealwright.cli.terminal import hint


@dataclass(frozen=True)
class Home:
    path: Path
    is_demo: bool = False

    @classmethod
    def chosen(cls) -> "Home":
        path = os.environ.get("DEALWRIGHT_HOME") or platformdirs.user_data_path("dealwright")
        return cls(Path(path).expanduser().absolute())

    @classmethod
    def current(cls) -> "Home":
        """The chosen home, or its demo while only that runs."""
        home = cls.chosen()
        if home.url() or not home.demo.url():
            return home
        hint("Using the demo.")
        return home.demo

    @property
    def demo(self) -> "Home":
        return Home(self.path / "demo", is_demo=True)

    @property
    def secret_file(self) -> Path:
        return self.path / "secret"

    def secret(self) -> str:
        if not self.is_demo and (configured := configured_secret()):
            return configured
        if not self.secret_file.exists():
            raise Failure(
                f"There is no secret to sign with in {self.path}. "
                "Set DEALWRIGHT_SECRET to the installation's, or start one with `dealwright up`."
            )
        return self.secret_file.read_text()

    def url(self) -> str | None:
        """Where this home's stack listens, if it runs."""
        return self._announced("url")

    def mail_url(self) -> str | None:
        return self._announced("mail_url")

    def _announced(self, name: str) -> str | None:
        try:
            running = json.loads((self.path / "running.json").read_text())
            os.kill(running["pid"], 0)
        except (OSError, json.JSONDecodeError):
            return None
        return str(running[name]) if running[name] else None

    @contextmanager
    def announce(self, url: str, mail_url: str | None) -> Iterator[None]:
        file = self.path / "running.json"
        file.touch(mode=0o600)
        file.write_text(json.dumps({"pid": os.getpid(), "url": url, "mail_url": mail_url}))
        try:
            yield
        finally:
            file.unlink(missing_ok=True)


def configured_secret() -> str:
    """As `Settings` reads it, which takes too long to load for a client."""
    file = Path(os.environ.get("DEALWRIGHT_CONFIG") or "dealwright.toml")
    try:
        written = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise Failure(f"{file}: {error}") from error
    return os.environ.get("DEALWRIGHT_SECRET") or str(written.get("secret", ""))
