"""`mode` and `policy`: how far a tenant's agents may go."""

from typing import Annotated, Literal

import typer

from dealwright.cli.app import JsonOption, Panel, TenantOption, app, policy
from dealwright.cli.client import connect
from dealwright.cli.errors import Failure
from dealwright.cli.terminal import hint, out, print_json, succeed, text

MODES = {
    "shadow": "new runs can be reviewed, and never have an outside effect",
    "review": "every proposal waits for a person",
    "auto": "a proposal waits only when the gate has a reason",
    "stopped": "requests are stored, and every run is held",
}


@app.command(rich_help_panel=Panel.GOVERN)
def mode(
    mode: Annotated[
        Literal["shadow", "review", "auto", "stopped"] | None,
        typer.Argument(help=" ".join(f"`{name}`: {effect}." for name, effect in MODES.items())),
    ] = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show or change how far the agents may go. `mode stopped` is the emergency stop."""
    api = connect(tenant)
    now = api.put("/v1/mode", {"mode": mode}) if mode else api.get("/v1/tenant")
    if as_json:
        print_json({"tenant": now["id"], "mode": now["mode"]})
    else:
        succeed(f"Tenant {now['id']} is in {now['mode']} mode: {MODES[now['mode']]}.")


@policy.command()
def show(tenant: TenantOption = None, as_json: JsonOption = False) -> None:
    """Print the document in force, as it was written. `--json` fills in the defaults."""
    now = connect(tenant).get("/v1/tenant")
    if as_json:
        parts = ("policy_version", "text", "company", "playbook", "policy")
        print_json({part: now[part] for part in parts})
        return
    hint(f"Version {now['policy_version']}" if now["policy_version"] else "Nothing is set yet.")
    if out.is_terminal:
        from rich.syntax import Syntax

        out.print(Syntax(text(now["text"]).plain, "yaml", theme="ansi_dark", word_wrap=True))
    else:
        print(now["text"], end="")


@policy.command("set")
def set_policy(
    file: Annotated[typer.FileText, typer.Argument(encoding="utf-8-sig", help="YAML; - is stdin.")],
    replaces: Annotated[
        int | None,
        typer.Option(min=0, metavar="VERSION", help="Refuse unless this version is in force."),
    ] = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a document and put it in force. `policy backtest` shows first what would change."""
    try:
        document = file.read()
    except UnicodeDecodeError as error:
        raise Failure(f"{file.name} is not UTF-8 text: {error}") from error
    now = connect(tenant).put("/v1/policy", {"text": document, "replaces": replaces})
    if as_json:
        print_json({"tenant": now["id"], "policy_version": now["policy_version"]})
    else:
        succeed(f"Version {now['policy_version']} is in force for tenant {now['id']}.")
