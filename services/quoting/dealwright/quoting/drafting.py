"""The quote and the question, as mails. Around the offer, only the buyer's first name goes in."""

from datetime import date, timedelta

import jinja2

from dealwright.contracts.greeting import first_name
from dealwright.contracts.lines import MailKind
from dealwright.contracts.pricing import Quote, totalled
from dealwright.contracts.proposal import Proposal, ProposalDrafted, seal
from dealwright.contracts.quote_offer import offer_passage
from dealwright.contracts.quotes import QuoteDeclined
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.quoting.discounts import offered_discount, still_kept
from dealwright.quoting.terms import over_credit
from dealwright.quoting.understanding import Unclear

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("dealwright.quoting"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)


def propose(run: Run, tenant: Tenant, today: date) -> ProposalDrafted | QuoteDeclined:
    assert run.priced and run.credit and run.shipping
    priced, playbook = run.priced.quote, tenant.playbook.quotes
    discount = offered_discount(run, playbook)
    quote = totalled(priced.currency, priced.lines, discount, run.shipping.terms)
    # Credit looked before shipping was known, and a revision may have changed the discount since.
    vetoes = (run.credit.veto or over_credit(quote, run.credit.available), run.shipping.veto)
    if reasons := tuple(filter(None, vetoes)):
        return QuoteDeclined(reasons=reasons)
    draft = _quote_mail(run, tenant, quote, today + timedelta(days=playbook.valid_days))
    return ProposalDrafted(proposal=seal(draft, run))


def question_mail(run: Run, tenant: Tenant, unclear: Unclear) -> Proposal:
    passage = "\n\n".join([*(question.text for question in unclear.questions), unclear.settled])
    return _mail("question", unclear.language, passage.strip(), run, tenant)


def _quote_mail(run: Run, tenant: Tenant, quote: Quote, valid_until: date) -> Proposal:
    assert run.intent
    language = run.intent.language
    offer = offer_passage(quote, valid_until, language, run.intent.requested_discount_bps)
    mail = _mail("quote", language, offer, run, tenant)
    own = {"discount_bps": quote.discount_bps, "quote": quote, "valid_until": valid_until}
    kept = still_kept(run)
    if kept and kept.offer:
        own["subject"] = kept.subject
        if kept.offer in kept.body:
            own["body"] = kept.body.replace(kept.offer, offer)
    return mail.model_copy(update=own)


def _mail(kind: MailKind, language: str, offer: str, run: Run, tenant: Tenant) -> Proposal:
    """A template's first line is the subject."""
    template = _TEMPLATES.select_template([f"{language}/{kind}.txt", f"en/{kind}.txt"])
    company = " ".join(tenant.company.name.split())
    signature = "\n".join(filter(None, [run.owner.name if run.owner else "", company]))
    text = template.render(
        company=company,
        name=first_name(run.reader_name),
        offer=offer,
        whole_list=bool(run.request.lines),
        signature=signature,
    )
    subject, _, body = text.strip().partition("\n\n")
    return Proposal(
        kind=kind, sender=run.owner, subject=subject, body=body, language=language, offer=offer
    )
