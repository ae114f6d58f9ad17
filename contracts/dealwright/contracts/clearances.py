"""Whether a clearance still holds. It is asked again just before anything leaves."""

from datetime import datetime

from dealwright.contracts.policy import Policy
from dealwright.contracts.proposal import Proposal, proposal_hash
from dealwright.contracts.reasons import TIERS
from dealwright.contracts.reviews import Clearance
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant


def lapse(run: Run, tenant: Tenant, now: datetime) -> str | None:
    """Why the run's clearance no longer holds, if it does not."""
    clearance, proposal = run.clearance, run.proposal
    if not (clearance and proposal and clearance.hash == proposal_hash(proposal, run)):
        return "proposal_changed"
    if clearance.expires_at <= now:
        return "expired"
    if clearance.by is None and clearance.mode != tenant.mode:
        return "mode_changed"
    if clearance.policy_version == tenant.policy_version:
        return None
    if clearance.by is None:
        return "policy_changed"
    return (
        None if _may_still_approve(clearance, proposal, run, tenant.policy) else "authority_changed"
    )


def _may_still_approve(clearance: Clearance, proposal: Proposal, run: Run, policy: Policy) -> bool:
    """A person's approval outlives a new policy, unless that takes their authority away."""
    roles = TIERS[: TIERS.index(clearance.authority) + 1] if clearance.authority in TIERS else ()
    if any(
        policy.cleared_by[code] not in roles
        for code in policy.cleared_by.keys() & clearance.cleared
    ):
        return False
    if quote := proposal.quote:
        limit = policy.discount_limit(None, [line.sku for line in quote.lines], quote=True)
    else:
        limit = policy.discount_limit(run.plan.segment if run.plan else None, proposal.products)
    most = max([limit, *(bps for role, bps in policy.authority.items() if role in roles)])
    return proposal.discount_bps <= min(most, policy.ceiling(quote=quote is not None))
