"""The plan, by the playbook's rules."""

from collections.abc import Iterable
from datetime import date

from dealwright.contracts.plans import Plan
from dealwright.contracts.playbook import Playbook
from dealwright.contracts.run import Run
from dealwright.contracts.written import percent
from dealwright.strategist import wording
from dealwright.strategist.confidence import confidence, weigh
from dealwright.strategist.matching import Match, Matches
from dealwright.strategist.plays import first_play, segment_of


def plan_by_rules(run: Run, playbook: Playbook, matches: Matches, today: date) -> Plan:
    segment = segment_of(run.profile, playbook)
    chosen = [each.products for each in run.revisions if each.products is not None]
    matched = list(chosen[-1]) if chosen else [match.product for match in matches.best]
    play, proofs = first_play(run, playbook, segment, matched, today)
    owned = run.products_in_use
    added = [name for name in play.add_products if name not in owned] if play else []
    products = tuple(dict.fromkeys(matched if chosen else matched + added))
    discount = play.discount if play and products else 0

    if run.traits.someone_wrote_in:
        why = [_why_matched(match) for match in matches.best]
    else:
        why = [f"{run.request.subject}."]
    if matches.unanswered:
        why.append("The playbook has no answer to something in the lead's message.")
    if play:
        offer = f", and offers {percent(discount)} off" if discount else ""
        why.append(f"The play “{play.name}” fits{_cited(fact.id for fact in proofs)}{offer}.")
    else:
        why.append("No play fits, so nothing is offered.")

    evidence = weigh(run, matches)
    cites = [id for match in matches.best for id in match.facts] + [fact.id for fact in proofs]
    plan = Plan(
        segment=segment,
        play=play.name if play else None,
        products=products,
        discount_bps=discount,
        next_action=play.next_action if play else "",
        asked=wording.asked(run.request.message),
        unanswered=matches.unanswered,
        confidence=confidence(evidence),
        evidence=evidence,
        rationale=" ".join(why),
        cites=tuple(dict.fromkeys(cites)),
    )
    return revised(plan, run)


def revised(plan: Plan, run: Run) -> Plan:
    """A reviewer's values stand, whoever planned."""
    changes: dict[str, object] = {}
    for revision in run.revisions:
        changes |= revision.model_dump(include={"products", "discount_bps"}, exclude_none=True)
    if not changes:
        return plan
    rationale = f"{plan.rationale} A reviewer then changed the offer."
    return plan.model_copy(update=changes | {"rationale": rationale})


def _why_matched(match: Match) -> str:
    if match.facts:
        return f"The account's tickets point to {match.product}{_cited(match.facts)}."
    return f"The lead's message points to {match.product}."


def _cited(ids: Iterable[str]) -> str:
    return "".join(f" [{id}]" for id in dict.fromkeys(ids))
