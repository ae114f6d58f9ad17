"""`review`: a person's decision on a run."""

import sys
from contextlib import redirect_stdout
from functools import partial
from typing import Annotated, Literal

import typer

from dealwright.cli.app import JsonOption, Panel, RunArgument, TenantOption, YesOption, app
from dealwright.cli.client import Api, Json, connect, given
from dealwright.cli.errors import Failure
from dealwright.cli.run_ids import whole_id
from dealwright.cli.run_list import state
from dealwright.cli.run_view import as_judged_now, percent, show_mail, show_run, show_standing
from dealwright.cli.terminal import confirm, hint, print_json, succeed, text
from dealwright.cli.waiting import settled

Action = Literal["approve", "edit", "revise", "reject", "reopen", "resend", "dismiss"]

_change = partial(typer.Option, rich_help_panel="What to edit or revise")


def _basis_points(written: str) -> int:
    from dealwright.contracts.written import basis_points

    try:
        return basis_points(written)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _item(written: str) -> Json:
    sku, _, quantity = written.rpartition("=")
    if not (sku and quantity.isdecimal()):
        raise typer.BadParameter(f"write SKU=QUANTITY, not {written}", param_hint="--line")
    return {"sku": sku, "quantity": int(quantity)}


@app.command(rich_help_panel=Panel.DECIDE)
def review(
    id: RunArgument,
    action: Annotated[
        Action,
        typer.Argument(
            help="`edit` is gated again, and is also the approval if you may clear its reasons; "
            "with no option it opens your editor. `revise` sends it back to the agents. `reopen` "
            "takes up an expired or disqualified run. `resend` and `dismiss` settle a mail whose "
            "fate is unknown. `dismiss` also closes a reply or a complaint, and confirms an "
            "opt-out."
        ),
    ],
    seen: Annotated[
        str | None,
        typer.Option(
            "--hash",
            metavar="START",
            help="The start of the hash that you read: a newer proposal is then refused.",
        ),
    ] = None,
    yes: YesOption = False,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the log.")] = None,
    user: Annotated[
        str | None,
        typer.Option("--as", metavar="USER", help="Who decides, if you hold the secret."),
    ] = None,
    discount: Annotated[
        int | None, _change(parser=_basis_points, metavar="PERCENT", help="Such as 15%.")
    ] = None,
    subject: Annotated[str | None, _change(metavar="TEXT", help="The new subject.")] = None,
    body: Annotated[str | None, _change(metavar="TEXT", help="The mail's whole new text.")] = None,
    line: Annotated[
        list[str] | None, _change(metavar="SKU=N", help="A quote's lines, one option each.")
    ] = None,
    product: Annotated[
        list[str] | None, _change(metavar="NAME", help="The products to offer, one option each.")
    ] = None,
    template: Annotated[str | None, _change(metavar="NAME", help="Another template.")] = None,
    was_sent: Annotated[
        bool, typer.Option("--was-sent", help="With `dismiss`: the mail is known to have arrived.")
    ] = False,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Approve, edit, revise or reject a run's proposal. Shows it, and asks first."""
    changes = given(
        discount_bps=discount,
        subject=subject,
        body=body,
        lines=line and [_item(each) for each in line],
        products=product,
        template=template,
        was_sent=was_sent or None,
    )
    api = connect(tenant, user)
    id = whole_id(api, id)
    run = api.get(f"/v1/runs/{id}")
    hash = run["proposal"] and run["proposal"]["hash"]
    if not (hash or line) and action in ("approve", "edit", "revise", "reject"):
        raise Failure(
            f"Run {id} has no proposal to {action}. See what you can do: dealwright runs {id}"
        )
    if seen and not (hash or "").startswith(seen):
        raise Failure(f"The proposal has changed since {seen}. Read it: dealwright runs {id}")
    if action == "edit" and not changes and run["review"]:
        if not sys.stdin.isatty():
            raise Failure("No editor can open without a terminal. Give the change as an option.")
        changes = _from_editor(run["proposal"])
    decision = given(action=action, hash=hash, note=note, **changes)
    if not yes:
        with redirect_stdout(sys.stderr):
            _ask(api, run, decision)
    api.post(f"/v1/runs/{id}/review", decision)
    _report(settled(api, [id], patience=10)[0], as_json)


def _ask(api: Api, run: Json, decision: Json) -> None:
    action = decision["action"]
    if action not in ("approve", "edit"):
        show_run(as_judged_now(api, run))
        opts_out = action == "dismiss" and run["attention"] == "opt_out"
        confirm("Opt this address out for good?" if opts_out else f"{action.capitalize()} this?")
        return
    after = api.post(f"/v1/runs/{run['id']}/review/preview", decision)
    if after["obstacle"] and after["proposal"] and after["proposal"] == run["proposal"]:
        raise Failure(after["obstacle"])
    # New lines have no mail to show, and no reasons, until they are priced.
    show_run(run | {"proposal": after["proposal"], "review": after["proposal"] and after})
    if after["approves"]:
        confirm("Approve this mail, to be sent as shown?")
    else:
        hint(after["obstacle"])
        confirm("Save the edit, without approving it?")


def _from_editor(proposal: Json) -> Json:
    import click

    draft = text(f"{proposal['subject']}\n\n{proposal['body']}").plain
    subject, _, body = (click.edit(draft) or draft).partition("\n")
    discount = typer.prompt("Discount", percent(proposal["discount_bps"]), value_proc=_basis_points)
    edited = {"subject": subject.strip(), "body": body.strip(), "discount_bps": discount}
    before = proposal | {"body": proposal["body"].strip()}
    return {name: value for name, value in edited.items() if value != before[name]}


def _report(run: Json, as_json: bool) -> None:
    if as_json:
        print_json(run)
        return
    succeed(f"Recorded. Run {run['id']} is now: {state(run)}.")
    if (proposal := run["proposal"]) and (run["review"] or run["clearance"]):
        show_mail(proposal["to"], proposal["subject"], proposal["body"])
    show_standing(run)
    if run["outcome"] == "captured":
        hint("The mail is in the local sink, and went no further. `dealwright mail` links to it.")
