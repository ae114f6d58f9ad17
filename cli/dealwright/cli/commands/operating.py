"""`doctor` and `logins`: what an operator needs around `serve`."""

import typer
from rich.text import Text

from dealwright.cli.app import JsonOption, Panel, app
from dealwright.cli.home import Home
from dealwright.cli.terminal import line, out, print_json, working

_MARKS = {
    "ok": ("✓", "green"),
    "warning": ("!", "yellow"),
    "failed": ("✗", "red"),
    "skipped": ("-", "dim"),
}


@app.command(rich_help_panel=Panel.OPERATE)
def doctor(as_json: JsonOption = False) -> None:
    """Try each configured connection, look for each service, and say how to mend what fails.

    With none configured, it tries the servers of the running `up`. A model or a collector
    is checked only if it is set where `doctor` runs.

    It sends no mail and no event, and asks each model one short question. It exits with 1 if a
    check fails; a warning is no failure.
    """
    import asyncio
    import logging

    from dealwright.cli.hosting import read_settings
    from dealwright.infra.doctor.examination import examine

    logging.basicConfig(handlers=[logging.NullHandler()])  # The diagnoses say it better.
    settings = read_settings()
    if not settings.database_url and (running := Home.chosen().running()):
        settings = read_settings(**running.settings)
    with working("Trying each connection"):
        diagnoses = asyncio.run(examine(settings))
    if as_json:
        print_json([diagnosis._asdict() for diagnosis in diagnoses])
    else:
        for subject, result, detail, mend in diagnoses:
            out.print(
                Text(*_MARKS[result]), line(f"{subject}:", "bold"), line(detail), soft_wrap=True
            )
            if mend:
                out.print(" ", line(mend, "dim"), soft_wrap=True)
    if any(diagnosis.result == "failed" for diagnosis in diagnoses):
        raise typer.Exit(1)


@app.command(rich_help_panel=Panel.OPERATE)
def logins(as_json: JsonOption = False) -> None:
    """Print each service's own database URL, as an env file.

    Give a service its own as DEALWRIGHT_DATABASE_URL, and it never holds the owner's. They follow
    from the owner's URL and DEALWRIGHT_SECRET, and work once `migrate` has run.
    """
    from dealwright.cli.hosting import read_settings
    from dealwright.infra.migrate import LOGINS
    from dealwright.runtime.database import service_url

    settings = read_settings("database_url", "secret")
    urls = {f"{login.upper()}_DATABASE_URL": service_url(settings, login) for login in LOGINS}
    if as_json:
        print_json(urls)
    else:
        print("\n".join(f"{name}={url}" for name, url in urls.items()))
