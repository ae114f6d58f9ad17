"""Reasons in what is offered."""

from dealwright.compliance.reasons.case import Case
from dealwright.contracts.written import percent


def discount_over_ceiling(case: Case) -> str | None:
    discount = case.proposal.discount_bps
    ceiling = case.policy.ceiling(quote=case.proposal.quote is not None)
    if discount > ceiling:
        return f"{percent(discount)} off is over the ceiling of {percent(ceiling)}."
    return None


def discount_over_limit(case: Case) -> str | None:
    proposal, plan = case.proposal, case.run.plan
    if proposal.quote:
        skus = [line.sku for line in proposal.quote.lines]
        limit = case.policy.discount_limit(None, skus, quote=True)
    else:
        limit = case.policy.discount_limit(plan.segment if plan else None, proposal.products)
    if proposal.discount_bps > limit and not discount_over_ceiling(case):
        return f"{percent(proposal.discount_bps)} off is over the limit of {percent(limit)}."
    return None


def outside_pricing_band(case: Case) -> str | None:
    """A band for no product in particular holds for any offer."""
    discount, products = case.proposal.discount_bps, case.proposal.products
    for fact in case.run.facts:
        applies = (fact.product in products) if fact.product else bool(products or discount)
        if fact.band_bps and applies:
            least, most = fact.band_bps
            if not least <= discount <= most:
                band = f"{percent(least)} to {percent(most)}"
                return f"{percent(discount)} off is outside the finance agent's band of {band}."
    return None


def band_unchecked(case: Case) -> str | None:
    """Finance being down must not let out a discount that its band would have stopped."""
    discount = case.proposal.discount_bps
    if discount and any((f.id, f.kind) == ("finance", "unavailable") for f in case.run.facts):
        return f"{percent(discount)} off was not checked, since the finance agent gave no band."
    return None


def low_confidence(case: Case) -> str | None:
    plan, minimum = case.run.plan, case.policy.minimum_confidence
    if plan and plan.confidence < minimum:
        return f"The plan's confidence is {plan.confidence:.3g}, under the minimum of {minimum:g}."
    return None


RULES = (
    discount_over_ceiling,
    discount_over_limit,
    outside_pricing_band,
    band_unchecked,
    low_confidence,
)
