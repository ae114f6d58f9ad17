"""Reasons in the words. Code renders the offer; here the gate reads the rest."""

import re
from decimal import Decimal
from urllib.parse import urlsplit

from dealwright.compliance.passages import named, phrases_in, without_passages
from dealwright.compliance.reasons.case import Case
from dealwright.compliance.wording import WrittenFigure, amounts, as_read, percentages, split_links
from dealwright.contracts.money import major
from dealwright.contracts.written import percent, within


def forbidden_phrase(case: Case) -> str | None:
    subject, body, phrases = (
        case.proposal.subject,
        case.proposal.body,
        case.policy.forbidden_phrases,
    )
    found = phrases_in(subject, phrases) + phrases_in(body, phrases)
    return f"The policy forbids {named(found)}." if found else None


def text_disagrees(case: Case) -> str | None:
    proposal = case.proposal
    _, text = split_links(_free_text(case))
    discount = Decimal(proposal.discount_bps) / 100
    wrong = [each.written for each in percentages(text) if each.number != discount]
    wrong += [
        each.written for each in amounts(text, proposal.language) if not _in_quote(each, case)
    ]
    if not wrong:
        return None
    offered = f"{percent(proposal.discount_bps)} off" if discount else "no discount"
    return (
        f"The text says {named(wrong)}, which is not in the offer ({offered}). "
        "Other figures need a quote, or a passage under the policy's `approved_passages`."
    )


def offer_missing(case: Case) -> str | None:
    proposal = case.proposal
    if proposal.offer:
        missing = as_read(proposal.offer) not in as_read(proposal.body)
    else:
        missing = proposal.discount_bps > 0 and proposal.quote is None
    return "The passage that makes the offer is missing or reworded." if missing else None


def unknown_link(case: Case) -> str | None:
    links, _ = split_links(_free_text(case))
    unknown = [link for link in links if not _allowed(link, case)]
    return f"The policy allows no link to {named(unknown)}." if unknown else None


def model_prose(case: Case) -> str | None:
    made_by = case.run.made_by.get("manager" if case.proposal.quote else "writer")
    if made_by and made_by.model and case.policy.review_model_prose:
        return f"A model ({made_by.model}) wrote the text."
    return None


RULES = (forbidden_phrase, text_disagrees, offer_missing, unknown_link, model_prose)


def _free_text(case: Case) -> str:
    """The subject and the body, less what code rendered or the policy vouches for."""
    proposal = case.proposal
    text = f"{proposal.subject} | {proposal.body}"
    return without_passages(text, (proposal.offer, *case.policy.approved_passages))


def _in_quote(amount: WrittenFigure, case: Case) -> bool:
    quote = case.proposal.quote
    if quote is None or quote.currency not in amount.currencies:
        return False
    sums = [major(each, quote.currency) for each in (quote.total, quote.net, quote.shipping)]
    return amount.number in [*sums, *(line.unit_price for line in quote.lines)]


def _allowed(link: str, case: Case) -> bool:
    proposal = case.proposal
    own = [proposal.to, proposal.to.rpartition("@")[2], proposal.sender and proposal.sender.email]
    if link.lower() in [each.lower() for each in own if each]:
        return True
    if _bare(link) == _bare(case.tenant.playbook.booking_link):
        return True
    if "://" in _bare(link):  # Another scheme, or a second link within this one.
        return False
    try:
        # Browsers read a backslash as a slash, and so end the host there.
        host = urlsplit("//" + _bare(link).replace("\\", "/")).hostname
    except ValueError:
        return False
    return within(host or "", case.policy.allowed_link_domains)


def _bare(link: str) -> str:
    return re.sub(r"(?i)^(https?://|mailto:)", "", link).rstrip("/")
