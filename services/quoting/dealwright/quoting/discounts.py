"""The discount that a quote offers. Only the playbook and a person can raise it."""

from dealwright.contracts.quote_playbook import QuotePlaybook
from dealwright.contracts.quotes import Intent, Kept
from dealwright.contracts.run import Run


def offered_discount(run: Run, playbook: QuotePlaybook) -> int:
    assert run.intent
    if kept := still_kept(run):
        chosen = kept.discount_bps
    else:
        chosen = run.revisions[-1].discount_bps if run.revisions else None
        if chosen is None and run.previous_proposal and run.previous_proposal.quote:
            chosen = run.previous_proposal.discount_bps
    if chosen is not None:
        return chosen
    return granted(run.intent, playbook, customer=bool(run.account and run.account.customer))


def granted(intent: Intent, playbook: QuotePlaybook, *, customer: bool) -> int:
    units = sum(line.quantity for line in intent.lines)
    return max(
        (
            rule.up_to if rule.unasked else min(rule.up_to, intent.requested_discount_bps)
            for rule in playbook.discounts
            if units >= rule.from_units and (customer or not rule.customers_only)
        ),
        default=0,
    )


def still_kept(run: Run) -> Kept | None:
    """What a repricing kept, unless a person has asked for a revision since."""
    return run.kept if run.kept and run.kept.revisions == len(run.revisions) else None
