"""Reasons in the words. Code renders the offer; here the gate reads the rest."""

import re
from decimal import Decimal
from itertools import pairwise
from urllib.parse import urlsplit

from dealwright.compliance.reasons.case import Case
from dealwright.compliance.wording import WrittenFigure, amounts, as_read, percentages, split_links
from dealwright.contracts.money import major
from dealwright.contracts.words import comparable
from dealwright.contracts.written import percent, within

_MOST_NAMED = 3


def forbidden_phrase(case: Case) -> str | None:
    if not case.policy.forbidden_phrases:
        return None
    words = f" {comparable(case.proposal.subject)} | {comparable(case.proposal.body)} "
    found = [each for each in case.policy.forbidden_phrases if f" {comparable(each)} " in words]
    return f"The policy forbids {_named(found)}." if found else None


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
    said = f"The text says {_named(wrong)}, which is not in the offer ({offered})."
    if any(each in product.pitch for each in wrong for product in case.tenant.playbook.products):
        said += " If the playbook's pitch is right, an admin can add it to `approved_passages`."
    return said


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
    return f"The policy allows no link to {_named(unknown)}." if unknown else None


def model_prose(case: Case) -> str | None:
    made_by = case.run.made_by.get("manager" if case.proposal.quote else "writer")
    if made_by and made_by.model and case.policy.review_model_prose:
        return f"A model ({made_by.model}) wrote the text."
    return None


def _free_text(case: Case) -> str:
    """The subject and the body, less what code rendered or the policy vouches for."""
    proposal = case.proposal
    text = f"{as_read(proposal.subject)} | {as_read(proposal.body)}"
    for passage in (proposal.offer, *case.policy.approved_passages):
        text = _without(text, as_read(passage))
    return text


def _without(text: str, passage: str) -> str:
    """Only where the passage stands apart: `5% off` must not hide the end of `95% off`."""
    if not passage:
        return text
    parts = text.split(passage)
    kept = parts[:1]
    for before, after in pairwise(parts):
        starts_apart = before[-1:] in ("", " ", "(", "“", '"')
        ends_apart = after.lstrip('.,;:!?)”"')[:1] in ("", " ")
        # A bar keeps the words on either side from being read as one figure.
        kept += ["|" if starts_apart and ends_apart else passage, after]
    return "".join(kept)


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


def _named(found: list[str]) -> str:
    distinct = list(dict.fromkeys(found))
    more = f" and {len(distinct) - _MOST_NAMED} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(f"“{each[:80]}”" for each in distinct[:_MOST_NAMED]) + more
