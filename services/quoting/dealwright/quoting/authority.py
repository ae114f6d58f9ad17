"""Whether a person's approval is still within their authority."""

from dealwright.contracts.proposal import Proposal
from dealwright.contracts.reasons import CLEARED_BY, TIERS
from dealwright.contracts.reviews import Clearance
from dealwright.contracts.tenant import Tenant


def beyond_authority(clearance: Clearance, proposal: Proposal, tenant: Tenant) -> bool:
    """It was judged when it was given, so only a later policy can have taken it away."""
    if clearance.by is None or clearance.policy_version == tenant.policy_version:
        return False
    if clearance.authority not in TIERS:
        return True
    policy, roles = tenant.policy, TIERS[: TIERS.index(clearance.authority) + 1]
    most = max([policy.automatic_discount, *(v for k, v in policy.authority.items() if k in roles)])
    clearers = CLEARED_BY | policy.cleared_by
    return proposal.discount_bps > min(most, policy.ceiling(quote=True)) or any(
        clearers.get(code, "manager") not in roles for code in clearance.cleared
    )
