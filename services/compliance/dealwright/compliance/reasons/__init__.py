"""Why a person must look at a proposal.

A reason is one function, which gives a message where the reason applies. Its name is the reason's
code, and `contracts.reasons` says who may clear it. The other codes listed there are raised by the
agent that finds the cause, such as `credit_hold` by the credit agent.
"""

from dealwright.compliance.reasons import account, offer, origin, quote, text
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.reasons import TIERS
from dealwright.contracts.results import Reason

_PROPOSAL_RULES = (
    offer.discount_over_ceiling,
    offer.discount_over_limit,
    offer.outside_pricing_band,
    offer.band_unchecked,
    offer.low_confidence,
    account.restricted_account,
    account.strategic_account,
    account.open_opportunity,
    text.forbidden_phrase,
    text.text_disagrees,
    text.offer_missing,
    text.unknown_link,
    text.model_prose,
    origin.possibly_sent,
    origin.from_file,
    origin.shadow_run,
    origin.review_mode,
)
_QUOTE_RULES = (
    quote.low_margin,
    quote.total_over_limit,
    quote.unusual_size,
    quote.short_stock,
    quote.stale_prices,
    quote.quote_not_automatic,
)


def assess(case: Case) -> tuple[Reason, ...]:
    """Every reason for a person to look, the hardest to clear first. With none, it may leave."""
    run = case.run
    messages = {rule.__name__: rule(case) for rule in _PROPOSAL_RULES}
    if quoted := case.proposal.quote:
        messages |= {rule.__name__: rule(quoted, case) for rule in _QUOTE_RULES}
    found = [Reason(code=code, message=message) for code, message in messages.items() if message]
    found += [concern for concerns in run.concerns.values() for concern in concerns]
    # Under the check's own name, so that a check cannot choose who clears what it found.
    found += [
        Reason(code=check, message=reason.message or reason.code)
        for check in case.policy.checks
        for reason in run.checks.get(check) or ()
    ]
    if not found and (message := origin.second_look(case)):
        found.append(Reason(code="second_look", message=message))
    found.sort(key=lambda reason: TIERS.index(case.clearer(reason)), reverse=True)
    return tuple(dict.fromkeys(found))
