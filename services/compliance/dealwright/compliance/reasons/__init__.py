"""Why a person must look at a proposal.

A reason is one function, listed in its module's `RULES`, which gives a message where the reason
applies. Its name is the reason's code, and `contracts.reasons` says who may clear it. The other
codes there are raised by the agent that finds the cause, such as `credit_hold` by the credit agent.
"""

from dealwright.compliance.reasons import account, offer, origin, quote, text
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.reasons import TIERS
from dealwright.contracts.results import Reason


def assess(case: Case) -> tuple[Reason, ...]:
    """Every reason for a person to look, the hardest to clear first. With none, it may leave."""
    run = case.run
    rules = (*offer.RULES, *account.RULES, *text.RULES, *origin.RULES)
    messages = {rule.__name__: rule(case) for rule in rules}
    if quoted := case.proposal.quote:
        messages |= {rule.__name__: rule(quoted, case) for rule in quote.RULES}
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
