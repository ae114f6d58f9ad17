"""Being a server process: settings, a port, signals, and plain words for what stops a start."""

import asyncio
import errno
import signal
import socket
import tomllib
from collections import defaultdict
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

import asyncpg
import uvloop
from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from dealwright.cli.client import given
from dealwright.cli.errors import Failure
from dealwright.contracts.places import where_it_belongs
from dealwright.contracts.problems import Problem
from dealwright.runtime.logs import start_logging
from dealwright.runtime.settings import Settings

if TYPE_CHECKING:
    from dealwright.runtime.service import Service

Result = TypeVar("Result")


def read_settings(*required: str, **options: Any) -> Settings:
    """The operator's settings, under the options that were given."""
    try:
        settings = Settings(**given(**options))
    except ValidationError as error:
        faults = [f"{_variable(*each['loc'])}: {_fault(each)}" for each in error.errors()]
        raise Failure("\n".join(["Check these variables, or dealwright.toml:", *faults])) from error
    except (SettingsError, tomllib.TOMLDecodeError) as error:
        raise Failure(f"Check dealwright.toml and the DEALWRIGHT_ variables: {error}") from error
    if missing := [_variable(name) for name in required if not getattr(settings, name)]:
        raise Failure(
            f"Set {', '.join(missing)}. To use the servers of a running `dealwright up`, "
            'run: eval "$(dealwright env)"'
        )
    return settings


def _fault(error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden" and (
        where := where_it_belongs(str(error["loc"][-1]), Settings)
    ):
        return f"There is no such setting here. {where}"
    return error["msg"]


def _variable(*place: object) -> str:
    return "DEALWRIGHT_" + "__".join(map(str, place)).upper()


def models_of(services: Sequence["Service"], settings: Settings) -> str:
    """Such as `openai:small for writer; rules for research, strategist`."""
    served = [agent.name for service in services for agent in service.agents]
    agents = defaultdict(list)
    for agent, model in settings.model_names(served).items():
        agents[model].append(agent)
    said = [f"{model} for {', '.join(names)}" for model, names in agents.items()]
    return "; ".join(said) or "none of these asks one"


def listen(settings: Settings) -> socket.socket:
    try:
        return socket.create_server((settings.host, settings.port), backlog=4096)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Failure(f"Port {settings.port} is in use. Choose another with --port.") from error
        raise Failure(f"Cannot listen on {settings.host}:{settings.port}: {error}") from error


@contextmanager
def hosting(*, json_logs: bool = False) -> Iterator[None]:
    """Around a whole server command: every signal to stop unwinds it as Ctrl-C does."""
    start_logging(as_json=json_logs)
    for number in _stop_signals():
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except Problem as error:
        raise Failure(str(error)) from error


@contextmanager
def reaching_the_database() -> Iterator[None]:
    try:
        yield
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise Failure(
            f"PostgreSQL: {str(error) or 'no answer'}\n"
            "Check DEALWRIGHT_DATABASE_URL. `dealwright migrate` prepares a database, "
            "with the same DEALWRIGHT_SECRET that the services have."
        ) from error


def run_until_signalled(work: Coroutine[Any, Any, Result]) -> Result | None:
    """The first signal cancels the work, which drains on its way out. Another cuts that short."""

    async def main() -> Result | None:
        task = asyncio.create_task(work)
        for number in _stop_signals():
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        with suppress(asyncio.CancelledError):
            return await task
        return None

    return uvloop.run(main())


def _stop_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]
