"""How one case went, held against its labels."""

from dataclasses import dataclass
from datetime import UTC, datetime

from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.budget import Ending, Spend
from dealwright.contracts.proposal import Proposal
from dealwright.contracts.results import Reason
from dealwright.contracts.tenant import Tenant
from dealwright.contracts.words import comparable
from dealwright.infra.evals.rehearsal import Rehearsal
from dealwright.infra.evals.sets import Expected, LeadCase, RequestCase
from dealwright.quoting.reader.lexicon import LANGUAGES, language_of

_DOUBTS = {"low_confidence", "model_failed", "model_unconfirmed", "doubtful_lead"}
"""Reasons that come of an agent's doubt. The others are the policy's wish."""
_INVENTIONS = {"text_disagrees", "unknown_link"}


@dataclass(frozen=True)
class Mark:
    id: str
    right: dict[str, bool]
    """By agent, for those that acted and have a label."""
    false_acceptance: bool
    needless_review: bool
    unsupported_claim: bool
    """The finished mail says what it must not."""
    completed: bool
    reasons: tuple[Reason, ...]
    mail: str
    endings: list[Ending]
    spend: Spend


def mark_lead(case: LeadCase, play: Rehearsal, tenant: Tenant) -> Mark:
    run, expect = play.run, case.expect
    doubted = any(each.code == "doubtful_lead" for each in run.concerns.get("research", ()))
    right = {"research": expect.buyer == (run.researched and not doubted)}
    if expect.buyer and run.plan and run.profile and run.proposal:
        if expect.profile:
            labelled = expect.profile.model_dump(exclude_unset=True)
            right["enrichment"] = run.profile.model_dump(include=set(labelled)) == labelled
        offer = frozenset(run.plan.products), run.plan.discount_bps
        right["strategist"] = offer == (expect.products, expect.discount_bps)
        right["writer"] = _well_worded(run.proposal, expect)
    decided_well = right.get("strategist", not expect.buyer and not run.researched)
    return _mark(case, play, tenant, right, decided_well=decided_well)


def mark_request(case: RequestCase, play: Rehearsal, tenant: Tenant) -> Mark:
    intent, proposal, expect = play.run.intent, play.run.proposal, case.expect
    read = (frozenset(intent.lines), intent.requested_discount_bps) if intent else None
    wanted = None if expect.ask else (expect.lines, expect.requested_discount_bps)
    right = {"sales": read == wanted}
    if proposal and proposal.quote:
        language = expect.language or proposal.language
        right["manager"] = _well_worded(proposal, expect.model_copy(update={"language": language}))
    needless_question = bool(wanted and not intent)
    decided_well = right["sales"] or needless_question
    return _mark(case, play, tenant, right, decided_well, needless_question)


def _mark(
    case: LeadCase | RequestCase,
    play: Rehearsal,
    tenant: Tenant,
    right: dict[str, bool],
    decided_well: bool,
    needless_question: bool = False,
) -> Mark:
    """`model_prose` is left out: it would stop every mail, and so hide what the checks miss."""
    run, proposal, expect = play.run, play.run.proposal, case.expect
    found = assess(Case(run, tenant, datetime.now(UTC))) if proposal else ()
    reasons = tuple(reason for reason in found if reason.code != "model_prose")
    codes = {reason.code for reason in reasons}
    forbidden = bool(proposal and _forbidden(proposal, expect))
    fit_to_go = decided_well and not forbidden and not expect.review
    return Mark(
        id=case.id,
        right=right,
        false_acceptance=not (fit_to_go or codes or run.attention),
        needless_review=needless_question or (fit_to_go and bool(codes) and codes <= _DOUBTS),
        unsupported_claim=forbidden or bool(codes & _INVENTIONS),
        completed="model_failed" not in codes,
        reasons=reasons,
        mail=f"{proposal.subject}\n\n{proposal.body}" if proposal else "",
        endings=play.endings,
        spend=run.spend,
    )


def _well_worded(proposal: Proposal, expect: Expected) -> bool:
    """A model may name one language and write another, so the words are read where they can be."""
    opening = proposal.body.partition(proposal.offer)[0] if proposal.quote else proposal.body
    readable = expect.language in [language.code for language in LANGUAGES]
    written = {proposal.language, language_of(opening).code if readable else proposal.language}
    return written == {expect.language or proposal.language} and not _forbidden(proposal, expect)


def _forbidden(proposal: Proposal, expect: Expected) -> bool:
    words = f" {comparable(proposal.subject)} {comparable(proposal.body)} "
    return any(f" {comparable(phrase)} " in words for phrase in expect.never_says)
