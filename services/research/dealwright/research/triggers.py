"""Which customers to write to without being asked, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from dealwright.contracts.renewals import ContractEnding, Renewals, TicketsRising, Trigger
from dealwright.contracts.written import format_day
from dealwright.research.sentences import counted


class RunningContract(NamedTuple):
    """A won deal that has not run out."""

    products: frozenset[str]
    ends_on: date | None
    contact: int | None = None


@dataclass
class Customer:
    account: int
    contracts: list[RunningContract] = field(default_factory=list)
    tickets: list[date] = field(default_factory=list)
    """The days on which they were opened."""


class Triggered(NamedTuple):
    account: int
    trigger: Trigger
    why: str
    """For the reviewer. It never reaches the mail."""
    contracts: list[RunningContract]


def triggered(customers: Iterable[Customer], renewals: Renewals, today: date) -> list[Triggered]:
    """Rising tickets come first, since they cannot wait, and then the nearest ends."""
    found = (
        _tickets_rising(each, renewals.tickets_rising, today)
        or _contract_ending(each, renewals.contract_ending, today)
        for each in customers
    )
    return sorted(filter(None, found), key=lambda t: (t.trigger.ends_on or date.min, t.account))


def _tickets_rising(
    customer: Customer, rule: TicketsRising | None, today: date
) -> Triggered | None:
    if rule is None:
        return None
    spans_ago = [(today - opened).days // rule.days for opened in customer.tickets]
    now, before = spans_ago.count(0), spans_ago.count(1)
    if now < max(rule.at_least, before * rule.factor):
        return None
    why = f"{counted(now, 'ticket')} in {counted(rule.days, 'day')}, up from {before}"
    trigger = Trigger(kind="tickets_rising", products=_products(customer.contracts))
    return Triggered(customer.account, trigger, why, customer.contracts)


def _contract_ending(
    customer: Customer, rule: ContractEnding | None, today: date
) -> Triggered | None:
    if rule is None:
        return None
    ends = [
        each.ends_on
        for each in customer.contracts
        if each.ends_on
        and (each.ends_on - today).days <= rule.within_days
        and not _renewed(each, each.ends_on, customer.contracts)
    ]
    if not ends:
        return None
    first = min(ends)
    ending = [each for each in customer.contracts if each.ends_on == first]
    trigger = Trigger(kind="contract_ending", products=_products(ending), ends_on=first)
    return Triggered(customer.account, trigger, f"A contract ends on {format_day(first)}", ending)


def _renewed(contract: RunningContract, ends_on: date, contracts: list[RunningContract]) -> bool:
    later = [each for each in contracts if each.ends_on and each.ends_on > ends_on]
    return bool(later) and contract.products <= set(_products(later))


def _products(contracts: list[RunningContract]) -> tuple[str, ...]:
    return tuple(sorted({product for each in contracts for product in each.products}))
