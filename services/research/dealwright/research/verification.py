"""Which account a request is verified for, or only claims."""

from collections.abc import Sequence
from typing import NamedTuple

from dealwright.contracts.requests import Request, Source
from dealwright.contracts.results import Reason
from dealwright.contracts.words import comparable
from dealwright.research.graph.neighbourhood import Anchors, Found
from dealwright.research.sentences import listed


class Verification(NamedTuple):
    accounts: Sequence[Found] = ()
    """The account, then its twins."""
    verified: bool = False
    doubt: str = ""

    @property
    def concerns(self) -> tuple[Reason, ...]:
        return (Reason(code="unverified_account", message=self.doubt),) if self.doubt else ()


def verify(request: Request, source: Source, anchors: Anchors) -> Verification:
    proven = _proven(source, anchors)
    if named := [account for account in anchors.named if account in proven]:
        return Verification(_with_twins(named, proven), verified=True)
    # A quote asks for one account's prices. A lead's typed company only chooses among the proven.
    if proven and not request.account:
        company = _with_twins(proven, proven)
        if len(company) == len(set(proven)):
            return Verification(company, verified=True)
    return _claimed(request, source, anchors)


def _claimed(request: Request, source: Source, anchors: Anchors) -> Verification:
    suggested = anchors.of_sender or anchors.of_domain or anchors.of_parent_domain
    claimed = [account for account in anchors.named if account in suggested] or anchors.named
    if not request.account:
        claimed = claimed or anchors.of_token
    name = request.account or source.account
    if name and not claimed:
        return Verification(doubt=f"The request is for “{name}”, which is not in the CRM.")
    claimed = claimed or suggested
    if not claimed:
        return Verification()
    company = _with_twins(claimed, claimed)
    return Verification(company, doubt=_doubt(request, source, anchors, company[0]))


def _proven(source: Source, anchors: Anchors) -> list[Found]:
    """The accounts that the sender may speak for."""
    if source.account:
        return _if_one_company(anchors.of_token)
    if not source.address_trusted:
        return []
    by_domain = _if_one_company(anchors.of_domain)
    if any(account in by_domain for account in anchors.of_sender):
        return anchors.of_sender + by_domain
    return anchors.of_sender or by_domain


def _if_one_company(accounts: list[Found]) -> list[Found]:
    return accounts if accounts and len(_with_twins(accounts, accounts)) == len(accounts) else []


def _with_twins(preferred: Sequence[Found], among: Sequence[Found]) -> list[Found]:
    first = min(preferred, key=lambda account: (account.crm_id, account.id))
    return list(dict.fromkeys([first, *(each for each in among if _twins(first, each))]))


def _twins(one: Found, other: Found) -> bool:
    """Two records of one company: the same name, and no different country or site."""
    agreed = (
        one.data[name] == other.data[name]
        for name in ("country", "domains")
        if name in one.data and name in other.data
    )
    return comparable(one.name) == comparable(other.name) and all(agreed)


def _doubt(request: Request, source: Source, anchors: Anchors, account: Found) -> str:
    domain = request.email.rpartition("@")[2]
    if source.account:
        why = f"the buyer's token speaks for “{source.account}”, which is not that account alone"
    elif source.kind == "a2a":
        why = "the caller's token speaks for no account, and an address proves nothing over A2A"
    elif not source.address_trusted:
        why = "the mail did not pass DMARC, so anyone could have sent it"
    elif account in anchors.of_sender:
        why = f"the address is a contact of {_names(anchors.of_sender)}"
    elif account in anchors.of_domain and anchors.of_sender:
        why = f"the address is a contact of {_names(anchors.of_sender)} instead"
    elif account in anchors.of_domain:
        why = f"the CRM does not know the address, and {domain} is shared by "
        why += _names(anchors.of_domain)
    else:
        why = f"the CRM links neither the address nor {domain} to that account"
    return f"The sender may be from {account.name}, but {why}."


def _names(accounts: Sequence[Found]) -> str:
    return listed([f"“{account.name}”" for account in accounts])
