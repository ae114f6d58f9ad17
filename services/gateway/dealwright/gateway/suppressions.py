"""The list of addresses that get no mail. It holds their keyed hashes, and honours every mode."""

from dealwright.contracts.suppression import AddressSuppressed, Cause, suppression
from dealwright.runtime.claims import claim_once
from dealwright.runtime.context import Context


async def suppress(context: Context, tenant: str, address: str, cause: Cause, actor: str) -> bool:
    """False if the address was on the list already."""
    return await suppress_person(
        context, tenant, context.signer.person(tenant, address), cause, actor
    )


async def suppress_person(
    context: Context, tenant: str, person: str, cause: Cause, actor: str
) -> bool:
    event = AddressSuppressed(cause=cause)
    return await claim_once(context.log, tenant, suppression(person), event, actor)
