"""`export`, `erase` and `restore`: answering for the data that the log keeps."""

import sys
from dataclasses import asdict, astuple
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from dealwright.cli.app import JsonOption, Panel, TenantOption, YesOption, app
from dealwright.cli.client import connect
from dealwright.cli.errors import Failure
from dealwright.cli.home import Home
from dealwright.cli.terminal import (
    confirm,
    fields,
    hint,
    line,
    out,
    print_json,
    succeed,
    suggest,
    table,
)

if TYPE_CHECKING:
    from dealwright.infra.restore import Restoration


def moment(written: str) -> datetime:
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        raise typer.BadParameter("write it as 2027-01-31 or 2027-01-31T09:00+01:00") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@app.command(rich_help_panel=Panel.OPERATE)
def export(
    since: Annotated[
        datetime | None,
        typer.Option(parser=moment, metavar="TIME", help="From then on; UTC unless it says."),
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(parser=moment, metavar="TIME", help="Only before then.")
    ] = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the audit trail: who approved what, and why. CSV, or JSON Lines with `--json`."""
    query = {name: at.isoformat() for name, at in (("since", since), ("until", until)) if at}
    query["format"] = "jsonl" if as_json else "csv"
    sys.stdout.buffer.writelines(connect(tenant).stream("GET", "/v1/audit", params=query))


@app.command(rich_help_panel=Panel.OPERATE)
def erase(
    email: Annotated[str, typer.Argument(help="Any address of the person.")],
    yes: YesOption = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a person from the log, the graph and the views, for good. Their opt-out stays."""
    api = connect(tenant)
    if not yes:
        confirm(f"Erase {email}? This cannot be undone.")
    erasure = api.post("/v1/erasures", {"email": email.strip()})
    if as_json:
        print_json(erasure)
    else:
        fields(
            {
                "Their runs": f"{erasure['runs_erased']:,} erased",
                "Others' runs": f"{erasure['runs_redacted']:,} no longer tell of them",
                "CRM records": f"{erasure['records_deleted']:,} deleted, "
                f"{erasure['records_redacted']:,} no longer name them",
            }
        )
    if not erasure["finished"]:
        raise Failure("Some of it is still to do, and follows by itself. Run this again to check.")
    if not as_json:
        succeed("The person is erased, and no import brings them back.")


@app.command(rich_help_panel=Panel.OPERATE)
def restore(
    skip_quotes: Annotated[
        int,
        typer.Option(min=1, max=10**9, help="More than any tenant has issued since the backup."),
    ] = 10_000,
    as_json: JsonOption = False,
) -> None:
    """Make a database safe to run after it came back from a backup. Stop every service first.

    Every tenant is stopped, and no run that was open sends its mail until a person has looked.
    """
    import asyncio

    from dealwright.cli.hosting import hosting, reaching_the_database, read_settings
    from dealwright.cli.servers import kept_servers
    from dealwright.infra.restore import restore

    with (
        hosting(),
        kept_servers(Home.chosen(), read_settings()) as settings,
        reaching_the_database(),
    ):
        report = asyncio.run(restore(settings, skip_quotes))
    if as_json:
        print_json(asdict(report))
    else:
        _show(report)


def _show(report: "Restoration") -> None:
    counts = table(
        *("Tenant", "Open runs marked", "Mails sent since", "Requests lost"),
        *("Opt-outs recovered", "Erasures recovered", "Keys revoked"),
    )
    for tenant in report.tenants:
        counts.add_row(*map(line, astuple(tenant)))
    out.print(counts)
    if not report.broker_had_events:
        hint(
            "The broker was empty, so nothing later than the backup is known. Enter again the "
            "opt-outs, erasures and key revocations since then."
        )
    succeed("Every tenant is stopped.")
    suggest(
        "Start the services, and then for each tenant",
        {
            "dealwright policy show": "changes since the backup are lost",
            "dealwright mode review": "go on, with a person looking at each mail",
        },
    )
