"""Facts that hold for good once they are recorded, and that guards can ask about."""

from dealwright.contracts.event import Event
from dealwright.runtime.guards import Guards, KeyClaim, Refused
from dealwright.runtime.log import Append, Log


async def claim_once(log: Log, tenant: str, key: str, event: Event, actor: str) -> bool:
    """Begins the stream of this name, and claims the key. False if that was done before."""
    try:
        await log.append(Append(tenant, key, 0, [event], actor, Guards(claims=(KeyClaim(key),))))
    except Refused as refused:
        if refused.refusal != "conflict":
            raise
        return False
    return True
