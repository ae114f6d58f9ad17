"""What a person's edit makes of a proposal."""

import re
from decimal import Decimal

from dealwright.compliance.wording import as_read, percentages
from dealwright.contracts.decisions import Decision
from dealwright.contracts.offer import offer_sentence
from dealwright.contracts.problems import Invalid
from dealwright.contracts.proposal import Claim, Proposal, seal
from dealwright.contracts.quote_offer import at_discount
from dealwright.contracts.quotes import LinesEdited, edit_lines
from dealwright.contracts.requests import Item
from dealwright.contracts.reviews import ProposalEdited
from dealwright.contracts.run import Run


def change(run: Run, edit: Decision) -> ProposalEdited | LinesEdited | None:
    """The event for an edit, unless it would change nothing."""
    proposal = run.proposal
    if edit.lines and edit.lines != _lines(proposal):
        values = edit.model_dump(include={"discount_bps", "subject", "body", "note"})
        return edit_lines(run, edit.lines, **values)
    if proposal is None or (draft := _edited(proposal, edit, run)) == proposal:
        return None
    kept = tuple(claim for claim in draft.claims if claim.text in draft.body)
    next_round = run.model_copy(update={"round": run.round + 1})
    sealed = seal(draft.model_copy(update={"claims": kept}), next_round)
    return ProposalEdited(proposal=sealed, note=edit.note)


def _lines(proposal: Proposal | None) -> tuple[Item, ...]:
    lines = proposal.quote.lines if proposal and proposal.quote else ()
    return tuple(Item(sku=line.sku, quantity=line.quantity) for line in lines)


def _edited(proposal: Proposal, edit: Decision, run: Run) -> Proposal:
    body = edit.body if edit.body and edit.body != proposal.body.strip() else proposal.body
    draft = proposal.model_copy(update={"subject": edit.subject or proposal.subject, "body": body})
    discount_bps = proposal.discount_bps if edit.discount_bps is None else edit.discount_bps
    if proposal.quote:
        return _quote_at(
            draft, discount_bps, run.intent.requested_discount_bps if run.intent else 0
        )
    return draft if discount_bps == proposal.discount_bps else _answer_at(draft, discount_bps)


def _quote_at(draft: Proposal, discount_bps: int, asked_bps: int) -> Proposal:
    """The body may hold the old totals, or the new ones from a preview."""
    renewed = at_discount(draft.model_copy(update={"body": draft.offer}), discount_bps, asked_bps)
    if renewed.offer in draft.body:
        return renewed.model_copy(update={"body": draft.body})
    return at_discount(draft, discount_bps, asked_bps)


def _answer_at(draft: Proposal, discount_bps: int) -> Proposal:
    if draft.kind == "question":
        raise Invalid("This mail asks a question and makes no offer, so it has no discount.")
    offer = offer_sentence(draft.products, discount_bps, draft.language)
    body = _with_offer(draft.body, draft.offer, offer, discount_bps)
    claims = tuple(claim for claim in draft.claims if claim.text != draft.offer)
    if offer:  # The editor set it, so it rests on no play.
        claims += (Claim(text=offer),)
    changes = {"discount_bps": discount_bps, "offer": offer, "body": body, "claims": claims}
    return draft.model_copy(update=changes)


def _with_offer(body: str, old: str, new: str, discount_bps: int) -> str:
    # An editor may have wrapped the lines anew.
    if old and (found := re.search(r"\s+".join(map(re.escape, old.split())), body)):
        return re.sub(r"\n{3,}", "\n\n", body.replace(found[0], new)).strip()
    stated = {figure.number for figure in percentages(as_read(body))}
    if not new or as_read(new) in as_read(body) or Decimal(discount_bps) / 100 in stated:
        return body
    # After the greeting and the answer, and so before the next step and the sign-off.
    paragraphs = body.split("\n\n")
    return "\n\n".join([*paragraphs[:2], new, *paragraphs[2:]])
