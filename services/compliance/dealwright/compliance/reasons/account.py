"""Reasons in who the mail goes to. They rest on the CRM, never on the draft."""

from dealwright.compliance.reasons.case import Case
from dealwright.contracts.research import Owner
from dealwright.contracts.restrictions import restriction


def restricted_account(case: Case) -> str | None:
    return restriction(case.policy, case.run.request, case.run.account, case.run.claimed)


def strategic_account(case: Case) -> str | None:
    if (account := case.run.account) and account.strategic:
        return f"The CRM marks {account.name or account.id}, or its group, as strategic."
    if (claimed := case.run.claimed) and claimed.strategic:
        return f"The request seems to come from {claimed.name or claimed.id}, which is strategic."
    return None


def open_opportunity(case: Case) -> str | None:
    """The sender's own deal is no surprise to them."""
    deals = [
        fact
        for fact in case.run.facts
        if fact.kind == "open_deal" and not _same(fact.owner, case.proposal.sender)
    ]
    if not deals:
        return None
    owner = deals[0].owner
    more = ", among others" if len(deals) > 1 else ""  # The facts hold only the largest.
    if not (owner and owner.label):
        return f"An opportunity with no named owner is open here{more}: {deals[0].text}"
    return f"{owner.label} has an open opportunity here{more}: {deals[0].text}"


RULES = (restricted_account, strategic_account, open_opportunity)


def _same(one: Owner | None, other: Owner | None) -> bool:
    return bool(one and other and identifiers(one) & identifiers(other))


def identifiers(owner: Owner) -> set[str]:
    """What identifies an owner. Names are not unique, so one counts only where there is no more."""
    known = (owner.id, owner.email) if owner.id or owner.email else (owner.name,)
    return {each.casefold() for each in known if each}
