"""Which of the playbook's segments and plays a lead falls under."""

import math
from collections.abc import Collection, Iterable
from datetime import date

from dealwright.contracts.playbook import Play, Playbook, When
from dealwright.contracts.research import Fact, Profile
from dealwright.contracts.run import Run


def segment_of(profile: Profile | None, playbook: Playbook) -> str | None:
    """An unknown headcount is in no segment, so that it earns no segment's discount."""
    if profile is None or profile.employees is None:
        return None
    limits = {name: each.employees_below or math.inf for name, each in playbook.segments.items()}
    fitting = [name for name, limit in limits.items() if profile.employees < limit]
    return min(fitting, key=limits.__getitem__, default=None)


def first_play(
    run: Run, playbook: Playbook, segment: str | None, products: Collection[str], today: date
) -> tuple[Play | None, list[Fact]]:
    """The first play that fits, and the facts that make it fit."""
    for play in playbook.plays:
        proofs = _proofs(play.when, run.facts, today)
        if all(proofs) and _describes(play.when, run, segment, products):
            return play, [fact for proof in proofs for fact in proof]
    return None, []


def _describes(when: When, run: Run, segment: str | None, products: Collection[str]) -> bool:
    profile = run.profile or Profile()
    conditions: list[tuple[tuple[str, ...], Iterable[str | None]]] = [
        (when.segment, [segment]),
        (when.industry, [profile.industry]),
        (when.region, [profile.region]),
        (when.seniority, [profile.seniority]),
        (when.tech_stack, profile.tech_stack),
        (when.product, products),
    ]
    if when.trigger != (run.trigger and run.trigger.kind):
        return False
    if when.customer not in (None, bool(run.account and run.account.customer)):
        return False
    return all(any(_among(each, wanted) for each in has) for wanted, has in conditions if wanted)


def _proofs(when: When, facts: Iterable[Fact], today: date) -> list[list[Fact]]:
    """For each condition on the CRM, the facts that meet it. A claimed account meets none."""
    group = [fact for fact in facts if fact.scope in ("account", "group")]
    uses = [fact for fact in group if fact.kind == "uses"]
    proofs = []
    if when.uses:
        proofs.append([f for f in uses if f.scope == "account" and _among(f.product, when.uses)])
    if when.group_uses:
        proofs.append([fact for fact in uses if _among(fact.product, when.group_uses)])
    if (days := when.group_renews_within_days) is not None:
        renewals = [(fact, (fact.on - today).days) for fact in group if fact.on]
        proofs.append([f for f, left in renewals if f.kind == "renewal" and 0 <= left <= days])
    return proofs


def _among(name: str | None, names: Iterable[str]) -> bool:
    return name is not None and name.casefold() in map(str.casefold, names)
