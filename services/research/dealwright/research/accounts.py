"""What the CRM says of an account and its group."""

from collections.abc import Iterator

from dealwright.contracts.phrasing import Phrases
from dealwright.contracts.research import Account, Fact
from dealwright.contracts.words import comparable
from dealwright.research.companies import company_domain
from dealwright.research.graph.entities import handle
from dealwright.research.graph.neighbourhood import Found, Neighbourhood
from dealwright.research.sentences import counted, listed, sentence
from dealwright.research.tables import table

_TYPES_AND_TIERS = Phrases.plain(table("accounts"))


def account_of(near: Neighbourhood, sender: Found | None) -> Account:
    """A field that the account's own record lacks is taken from a duplicate record."""
    account, parents = near.accounts[0], near.ancestors()
    data = {name: value for twin in reversed(near.accounts) for name, value in twin.data.items()}
    stated = filter(None, map(company_domain, data.get("domains", ())))
    domains = tuple(dict.fromkeys([*stated, *near.domains]))
    handles = {domain: handle("account", "domain", domain) for domain in domains}
    handles[account.name] = handle("account", "name", comparable(account.name))
    won = any(deal.text("state") == "won" for deal in near.belonging("deal", near.accounts))
    by_type = _TYPES_AND_TIERS.found_in(data.get("type", ""))
    owned = [*near.accounts, sender] if sender else near.accounts  # Some CRMs assign only contacts.
    return Account(
        id=account.crm_id or f"account-{account.id}",
        twins=tuple(twin.crm_id for twin in near.accounts[1:] if twin.crm_id),
        name=account.name,
        domains=domains,
        shared=tuple(name for name, each in handles.items() if each in near.shared),
        country=data.get("country", ""),
        industry=data.get("industry", ""),
        employees=data.get("employees"),
        technologies=data.get("technologies", ()),
        contact_name=sender.text("name") if sender else "",
        contact_title=sender.text("title") if sender else "",
        owner=next(filter(None, map(near.owner, owned)), None),
        strategic=any(map(_is_strategic, near.accounts + parents)),
        customer="negated" not in by_type and (won or "customer" in by_type),
        group=tuple(name for parent in parents for name in (parent.crm_id, parent.name) if name),
    )


def account_facts(near: Neighbourhood, account: Account) -> Iterator[tuple[Found, Fact]]:
    record = near.accounts[0]
    owner = account.owner.label if account.owner else ""
    kind, tier = record.text("type"), record.text("tier")
    text = sentence(
        account.name,
        "is a customer" if account.customer else "is in the CRM",
        f"(“{kind}”)" if comparable(kind) not in ("", "customer") else None,
        tier and f", in the tier “{tier}”",
        owner and f", owned by {owner}",
    )
    if twins := near.accounts[1:]:
        ids = listed(twin.crm_id for twin in twins)
        text += " " + sentence(
            f"It has {counted(len(twins), 'duplicate record')}", ids and f"({ids})"
        )
    yield record, Fact(id="", kind="account", text=text, owner=account.owner)

    clauses = [
        f"has {counted(account.employees, 'employee')}" if account.employees else "",
        f"is in the {account.industry} industry" if account.industry else "",
        f"is based in {account.country}" if account.country else "",
        f"works with {listed(account.technologies)}" if account.technologies else "",
    ]
    if any(clauses):
        text = sentence(account.name, listed(clauses))
        yield record, Fact(id="", kind="firmographics", text=text)

    child = record
    for parent in near.ancestors():
        tier = parent.text("tier")
        text = sentence(f"{child.name} belongs to {parent.name}", tier and f"(tier “{tier}”)")
        if sisters := [each.name for each in near.children([parent]) if each is not child]:
            text += " " + sentence("Also in the group:", listed(sisters))
        yield parent, Fact(id="", kind="parent", text=text, scope="group")
        child = parent


def _is_strategic(account: Found) -> bool:
    found = _TYPES_AND_TIERS.found_in(account.text("tier"))
    return "strategic" in found and "negated" not in found
