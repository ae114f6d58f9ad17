"""`mode` and `policy`: how far a tenant's agents may go."""

from datetime import UTC, datetime
from typing import Annotated, Literal

import typer

from dealwright.cli.app import (
    JsonOption,
    Panel,
    TenantOption,
    YamlArgument,
    YesOption,
    app,
    policy,
    read_text,
)
from dealwright.cli.client import Json, connect
from dealwright.cli.terminal import conclude, confirm, hint, out, print_json, text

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
    yes: YesOption = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show or change how far the agents may go. `mode stopped` is the emergency stop.

    Only `auto` asks first.
    """
    api = connect(tenant)
    if mode == "auto" and not yes:
        confirm("Let mail leave without a review, unless the gate has a reason to hold it?")
    now = api.put("/v1/mode", {"mode": mode}) if mode else api.get("/v1/tenant")
    said = f"Tenant {now['id']} is in {now['mode']} mode: {MODES[now['mode']]}."
    conclude(said, {"tenant": now["id"], "mode": now["mode"]}, as_json)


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
    file: YamlArgument,
    replaces: Annotated[
        int | None,
        typer.Option(min=0, metavar="VERSION", help="Refuse unless this version is in force."),
    ] = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check a document and put it in force. `policy backtest` shows first what would change."""
    now = connect(tenant).put("/v1/policy", {"text": read_text(file), "replaces": replaces})
    said = f"Version {now['policy_version']} is in force for tenant {now['id']}."
    conclude(said, {"tenant": now["id"], "policy_version": now["policy_version"]}, as_json)
    _explain_renewals(now["playbook"])


def _explain_renewals(playbook: Json) -> None:
    """Renewals that cannot start are silent, so say what they wait for."""
    renewals, now = playbook["renewals"], datetime.now(UTC)
    if not (renewals["contract_ending"] or renewals["tickets_rising"]):
        return
    from dealwright.contracts.sending_hours import SendingHours

    hint("Renewals are on, for accounts with an imported won deal and a contact's address.")
    if renewals["contract_ending"]:
        hint("`contract_ending` sees only deals that were imported with a renewal date.")
    hours = SendingHours(**playbook["sending_hours"])
    if not hours.include(now):
        begin = hours.earliest(now).astimezone(hours.timezone)
        hint(f"None starts before the sending hours begin, on {begin:%A at %H:%M %Z}.")
