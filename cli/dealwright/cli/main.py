"""The `dealwright` command."""

import atexit
import gc
import importlib
import pkgutil
import sys

import typer
from typer.core import TyperGroup

from dealwright.cli import commands
from dealwright.cli.app import Panel, app
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import complain

for module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{module.name}")


def command() -> TyperGroup:
    root = typer.main.get_group(app)
    rank: dict[object, int] = {panel: place for place, panel in enumerate(Panel)}
    root.commands = dict(
        sorted(root.commands.items(), key=lambda item: rank[vars(item[1])["rich_help_panel"]])
    )
    return root


def main() -> None:
    # A command's time goes to imports, and collecting garbage then or at exit frees little.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # httpx loads its own command line, with click and pygments, unless that cannot be imported.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
    try:
        command()(prog_name="dealwright")
    except Failure as failure:
        complain(str(failure))
        sys.exit(1)
