"""The command's root, its groups, and the options that many commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from dealwright.cli.errors import Failure


class Panel(StrEnum):
    """The sections of `--help`, in order."""

    START = "Start"
    FEED = "Bring data and requests"
    DECIDE = "Look and decide"
    GOVERN = "Govern"
    OPERATE = "Operate"


app = typer.Typer(
    name="dealwright",
    help="Sales agents that a company can trust with its customers. Try `dealwright demo`.",
    no_args_is_help=True,
    rich_markup_mode="markdown",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
policy = typer.Typer(help="Show or change a tenant's policy and playbook.", no_args_is_help=True)
app.add_typer(policy, name="policy", rich_help_panel=Panel.GOVERN)

DEFAULT_TENANT = "default"

TenantOption = Annotated[
    str | None,
    typer.Option(
        "--tenant",
        metavar="NAME",
        envvar="DEALWRIGHT_TENANT",
        show_default=DEFAULT_TENANT,
        help="The tenant to act for.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Go on without asking.")]
PortOption = Annotated[
    int | None,
    typer.Option(min=0, max=65535, show_default="8400", help="The port; 0 takes any free one."),
]


def run_id(written: str) -> str:
    """It becomes part of a URL's path."""
    if not (written.isascii() and written.isalnum()):
        raise typer.BadParameter("a run's id is letters and digits, as `dealwright runs` lists it")
    return written


def read_text(file: typer.FileText, limit: int = -1) -> str:
    try:
        return file.read(limit)
    except UnicodeDecodeError:
        raise Failure(f"{file.name} is not UTF-8 text. Save it as that.") from None


YamlArgument = Annotated[
    typer.FileText, typer.Argument(encoding="utf-8-sig", help="YAML; - is stdin.")
]
RunArgument = Annotated[str, typer.Argument(parser=run_id, help="Its id, or the start of it.")]
