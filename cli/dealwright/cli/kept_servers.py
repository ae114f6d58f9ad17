"""The servers that `up` keeps in a home, started without any service."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.infra import embedded
from dealwright.infra.embedded.locks import claim
from dealwright.runtime.settings import Settings


@contextmanager
def kept_servers(home: Home, settings: Settings) -> Iterator[Settings]:
    """Fills in the settings that the operator has left to `up`."""
    with ExitStack() as exits:
        if not (settings.database_url and settings.nats_url):
            if not (home.path / ("nats" if settings.database_url else "postgres")).exists():
                raise Failure(
                    f"`dealwright up` has kept nothing in {home.path}. Set DEALWRIGHT_HOME, "
                    "or DEALWRIGHT_DATABASE_URL and DEALWRIGHT_NATS_URL."
                )
            exits.enter_context(claim(home.path))
        settings.secret = settings.secret or home.secret()
        if not settings.database_url:
            settings.database_url = exits.enter_context(embedded.postgres(home.path / "postgres"))
        if not settings.nats_url:
            settings.nats_url = exits.enter_context(embedded.nats(home.path / "nats"))
        yield settings
