"""Mailpit: takes every mail, passes none on, and shows them on a web page."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dealwright.infra.embedded.addresses import HOST, USER, answers, kept_port, kept_secret
from dealwright.infra.embedded.programs import mailpit_program
from dealwright.infra.embedded.server import Launch, Server

OPTIONS = [
    "--label=Dealwright",
    "--max=0",
    "--disable-version-check",
    "--block-remote-css-and-fonts",
    "--smtp-disable-rdns",
]


@dataclass(frozen=True)
class Sink:
    smtp_url: str
    web_url: str
    """With its password: reading the mails takes one, handing one in does not."""


def mailpit(folder: Path, *options: str) -> Server[Sink]:
    return Server("Mailpit", folder, partial(_prepare, options))


def _prepare(options: tuple[str, ...], folder: Path) -> Launch[Sink]:
    login = f"{USER}:{kept_secret(folder / 'password')[:20]}"
    smtp, web = kept_port(folder / "smtp-port"), kept_port(folder / "web-port")
    places = [f"--smtp={HOST}:{smtp}", f"--listen={HOST}:{web}", f"--database={folder}/mail.db"]
    return Launch(
        address=Sink(f"smtp://{HOST}:{smtp}", f"http://{login}@{HOST}:{web}"),
        command=[mailpit_program(), *places, *OPTIONS, *options],
        is_ready=lambda: answers(smtp) and answers(web),
        env={"MP_UI_AUTH": login},
    )
