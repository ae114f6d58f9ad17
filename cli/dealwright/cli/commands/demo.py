"""`demo`: the product at work for a sample company."""

import os
from functools import partial
from typing import Annotated

import typer

from dealwright.cli.app import Panel, PortOption, app
from dealwright.cli.home import Home


@app.command(rich_help_panel=Panel.START)
def demo(
    to_the_end: Annotated[
        bool, typer.Option("--exit", help="Play the manager too, show the mail, and end.")
    ] = False,
    port: PortOption = None,
) -> None:
    """See it work for a sample company. No mail leaves this machine.

    It starts afresh each time, in a home of its own. Of your settings it takes only the models.
    """
    from dealwright.cli.demo.finance import finance_agent
    from dealwright.cli.demo.script import demo_settings, play
    from dealwright.cli.hosting import hosting
    from dealwright.cli.local import run_locally
    from dealwright.infra.services import select

    home = Home.chosen().demo
    os.environ["DEALWRIGHT_HOME"] = str(home.path)  # For the commands that it suggests.
    with hosting(), finance_agent() as finance:
        script = partial(play, to_the_end=to_the_end)
        settings = demo_settings(port, finance)
        run_locally(home, settings, select(), script, stay=not to_the_end)
