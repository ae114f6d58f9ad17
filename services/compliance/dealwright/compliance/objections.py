"""Closing a run that waits as an opt-out or a complaint, and so holds the sender's other mail."""

from dealwright.contracts.run import Run
from dealwright.contracts.suppression import AddressSuppressed, objection, suppression
from dealwright.runtime.claims import claim_once
from dealwright.runtime.context import Context
from dealwright.runtime.guards import UNGUARDED, Guards


async def settle(run: Run, context: Context, actor: str, *, upheld: bool) -> Guards:
    """Gives the guards for the append that closes the run, which lift its hold.

    An opt-out is recorded first, so that after a crash in between the run is still in the inbox.
    """
    if not run.objection:
        return UNGUARDED
    person = context.signer.person(run.tenant, run.request.email)
    if upheld and run.objection == "opt_out":
        event = AddressSuppressed(cause="unsubscribed")
        await claim_once(context.log, run.tenant, suppression(person), event, actor)
    return Guards(releases=(objection(person, run.id),))
