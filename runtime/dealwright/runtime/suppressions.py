"""The list of addresses that get no mail. It holds their keyed hashes, and honours every mode."""

from dealwright.contracts.suppression import AddressSuppressed, Cause, suppression
from dealwright.runtime.context import Context
from dealwright.runtime.guards import Claim, Guards, Refused
from dealwright.runtime.log import Append


async def suppress(context: Context, tenant: str, address: str, cause: Cause, actor: str) -> bool:
    """False if the address was on the list already."""
    return await suppress_person(
        context, tenant, context.signer.person(tenant, address), cause, actor
    )


async def suppress_person(
    context: Context, tenant: str, person: str, cause: Cause, actor: str
) -> bool:
    stream, events = suppression(person), [AddressSuppressed(cause=cause)]
    try:
        guards = Guards(claims=(Claim(stream),))
        await context.log.append(Append(tenant, stream, 0, events, actor, guards))
    except Refused as refused:
        if refused.refusal != "conflict":
            raise
        return False
    return True
