"""From an account's neighbourhood to research's result: its facts, and the picture of them."""

from collections.abc import Iterator, Sequence
from datetime import date

from dealwright.contracts.research import Account, Fact, ResearchCompleted
from dealwright.contracts.run import Run
from dealwright.research import deals, people
from dealwright.research.accounts import account_facts, account_of
from dealwright.research.conflicts import conflicts
from dealwright.research.graph.neighbourhood import Found, Neighbourhood
from dealwright.research.picture import picture
from dealwright.research.profiles import profile_of
from dealwright.research.verification import Verification

Sourced = tuple[Found, Fact]

_MAX_GROUP_FACTS = 24


def findings(
    run: Run, verification: Verification, senders: Sequence[Found], near: Neighbourhood | None
) -> ResearchCompleted:
    ids = [account.id for account in verification.accounts]
    sender = next((each for each in senders if each.links.get("account") in (*ids, None)), None)
    account = near and account_of(near, sender)

    sourced = (
        list(_about_account(run, verification, near, account, sender)) if near and account else []
    )
    if sender:
        employer = account.name if account and "account" in sender.links else ""
        fact = people.sender_fact(sender, employer, run.request.email)
        sourced.insert(1, (sender, fact))
    only_claimed = not verification.verified and (near or not run.source.address_trusted)
    facts = []
    for number, (record, fact) in enumerate(sourced, 1):
        origin = {"id": f"f{number}", "source": record.source, "record": record.crm_id or None}
        if only_claimed:
            origin["scope"] = "claimed"
        facts.append(fact.model_copy(update=origin))

    verified = account if verification.verified else None
    return ResearchCompleted(
        account=verified,
        claimed=None if verified else account,
        facts=tuple(facts),
        graph=picture(run.request, near, sourced, verification.verified),
        profile=profile_of(run.request, verified) if verified and verified.customer else None,
        concerns=verification.concerns,
    )


def _about_account(
    run: Run,
    verification: Verification,
    near: Neighbourhood,
    account: Account,
    sender: Found | None,
) -> Iterator[Sourced]:
    request, today = run.request, run.created_at.date()
    yield from account_facts(near, account)
    if verification.verified:
        for text in conflicts(request, account, sender.text("name") if sender else ""):
            yield near.accounts[0], Fact(id="", kind="conflict", text=text)
    yield from deals.history(near, today)
    yield from deals.products(near, near.accounts, account.name, today)
    yield from people.writings(near)
    yield from people.colleagues(near, request.email, request.name)

    for record, fact in _soonest_renewal_first(list(_about_group(run, near)))[:_MAX_GROUP_FACTS]:
        yield record, fact.model_copy(update={"scope": "group"})


def _soonest_renewal_first(facts: list[Sourced]) -> list[Sourced]:
    """A large group has more facts than are kept, so order matters. A deal's stay together."""
    renews = {record: (fact.on, record.id) for record, fact in facts if fact.kind == "renewal"}
    return sorted(facts, key=lambda each: renews.get(each[0], (date.max, 0)))


def _about_group(run: Run, near: Neighbourhood) -> Iterator[Sourced]:
    parents, today = near.ancestors()[:1], run.created_at.date()
    relations = {
        "the parent company": parents,
        "a sister company": near.children(parents),
        "a subsidiary": near.children(near.accounts),
    }
    for relation, relatives in relations.items():
        for relative in relatives:
            who = f"{relative.name} ({relation})"
            yield from deals.products(near, [relative], who, today)
            yield from deals.largest_open(near, relative, who, today)
