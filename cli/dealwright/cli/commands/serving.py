"""`up`, `serve` and `migrate`, and `mail` and `env`, which tell of a running `up`."""

import shlex
from functools import partial
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from dealwright.cli.app import JsonOption, Panel, PortOption, app
from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.cli.terminal import fields, out, print_json, succeed, suggest

if TYPE_CHECKING:
    from dealwright.cli.local import LocalStack


@app.command(rich_help_panel=Panel.START)
def up(
    port: PortOption = None,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Leave an agent, `all` agents or a service to `serve`. Where both have a name, "
            "it is the agent, and `service:NAME` is the rest of the service.",
        ),
    ] = None,
) -> None:
    """Run everything in one process, until Ctrl-C.

    PostgreSQL, NATS and a mail sink are started in DEALWRIGHT_HOME, unless
    DEALWRIGHT_DATABASE_URL, DEALWRIGHT_NATS_URL or DEALWRIGHT_SMTP_URL names one of your own.
    """
    from dealwright.cli.hosting import hosting, models_of, read_settings
    from dealwright.cli.local import run_locally
    from dealwright.infra.services import all_but, left_out

    with hosting():
        settings, services = read_settings(port=port), all_but(without or [])
        welcome = partial(_welcome, models_of(services, settings), left_out(without or []))
        run_locally(Home.chosen(), settings, services, welcome)


def _welcome(models: str, left_out: list[str], stack: "LocalStack") -> None:
    succeed(f"Dealwright is up at {stack.url}. Ctrl-C stops it.")
    # A link that lets its holder in is for a person's eyes, not for a log file.
    link = stack.sign_in_link() if out.is_terminal else "`dealwright login` prints a link"
    if stack.mail_url:
        sink = stack.mail_url if out.is_terminal else "`dealwright mail` prints a link"
        mail = f"stays on this machine: {sink}"
    else:
        mail = f"leaves through {urlsplit(stack.settings.smtp_url).hostname}"
    fields({"Dashboard": link, "Mail": mail, "Models": models, "Home": stack.home.path})
    if left_out:
        serve = f'eval "$(dealwright env)"; dealwright serve {" ".join(left_out)} --port 0'
        suggest("Serve the rest, in another terminal", {serve: "once for each replica"})
    suggest(
        "Next, in another terminal",
        {
            "dealwright import accounts.csv contacts.csv": "load your CRM's export",
            "dealwright leads leads.csv": "draft an answer to each lead",
            "dealwright reviews": "decide on the drafts",
        },
    )


@app.command(rich_help_panel=Panel.DECIDE)
def mail() -> None:
    """Print the link to the local mail sink, where mail stays until SMTP is configured."""
    running = Home.current().running()
    if not (running and running.mail_url):
        raise Failure("No mail sink is running. `dealwright up` has one until SMTP is configured.")
    print(running.mail_url)


@app.command(rich_help_panel=Panel.OPERATE)
def env(as_json: JsonOption = False) -> None:
    """Print the variables with which `serve`, or an agent of your own, joins the running `up`.

    Use it as `eval "$(dealwright env)"`. They hold passwords. Settings that you gave `up`
    yourself are not among them.
    """
    if not (running := Home.chosen().running()):
        raise Failure(f"`dealwright up` is not running in {Home.chosen().path}.")
    variables = {f"DEALWRIGHT_{name.upper()}": value for name, value in running.settings.items()}
    if as_json:
        print_json(variables)
    else:
        for name, value in variables.items():
            print(f"export {name}={shlex.quote(value)}")


@app.command(rich_help_panel=Panel.OPERATE)
def serve(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME...",
            help="A service, such as `gateway`, or one agent, such as `writer`. Where both have "
            "a name, `agent:NAME` is the agent and `service:NAME` is the rest of the service.",
        ),
    ],
    port: PortOption = None,
) -> None:
    """Run some services or agents against the configured servers, which `migrate` prepares."""
    import asyncio
    from contextlib import AsyncExitStack

    from dealwright.cli import hosting
    from dealwright.infra.services import select
    from dealwright.runtime.logs import logger
    from dealwright.runtime.process import running

    async def serve_forever() -> None:
        services = select(names)
        settings = hosting.read_settings("database_url", "nats_url", "secret", port=port)
        async with AsyncExitStack() as exits:
            with hosting.reaching_the_database():
                started = running(services, settings, hosting.listen(settings))
                process = await exits.enter_async_context(started)
            models = hosting.models_of(services, settings)
            logger.info("Serving %s at %s (models: %s)", ", ".join(names), process.url, models)
            exits.callback(logger.info, "Draining for up to %g seconds", settings.drain_seconds)
            await asyncio.Event().wait()

    with hosting.hosting(json_logs=True):
        hosting.run_until_signalled(serve_forever())
        logger.info("Stopped")


@app.command(rich_help_panel=Panel.OPERATE)
def migrate() -> None:
    """Create or upgrade the database's roles and tables. Safe to repeat.

    With DEALWRIGHT_NATS_URL, also the streams and the consumers that an autoscaler watches.
    """
    import asyncio

    from dealwright.cli.hosting import hosting, reaching_the_database, read_settings
    from dealwright.infra.migrate import migrate
    from dealwright.infra.provision import provision

    with hosting():
        settings = read_settings("database_url", "secret")
        with reaching_the_database():
            asyncio.run(migrate(settings))
        succeed("The database is up to date.")
        if settings.nats_url:
            asyncio.run(provision(settings))
            succeed("The streams and consumers are in place.")
