"""Runs at the gate, tenants and people, for the rules' tests."""

from decimal import Decimal

from dealwright.compliance.decisions import decide
from dealwright.compliance.document import read_document
from dealwright.compliance.gate import judge
from dealwright.compliance.reasons import assess
from dealwright.compliance.reasons.case import Case
from dealwright.contracts.access import Principal
from dealwright.contracts.decisions import Decision
from dealwright.contracts.offer import offer_sentence
from dealwright.contracts.plans import Plan, PlanMade
from dealwright.contracts.pricing import QuoteLine, totalled
from dealwright.contracts.proposal import Proposal, ProposalDrafted, seal
from dealwright.contracts.quote_offer import offer_passage
from dealwright.contracts.research import Account, Owner, Profile, ResearchCompleted
from dealwright.contracts.results import MadeBy
from dealwright.contracts.tenant import Tenant
from tests.given import NOW, given, lead, quote_request

OLA = Owner(id="005A", name="Ola Berg", email="ola@vendor.example")
BYRNE = Account(id="001B", name="Byrne Freight", domains=("byrne.example",), owner=OLA)
STRATEGIC = BYRNE.model_copy(update={"strategic": True})


_PLAYBOOK = """\
playbook:
  segments: {small: {employees_below: 200}, large: {}}
  products: [{name: Routing, solves: routes}, {name: Analytics, solves: reports}]
  booking_link: https://meet.example/vendor
"""
_RULES = ("automatic_discount: 10%", "authority: {reviewer: 15%, manager: 25%}")


def document(*rules):
    """Each rule is a line of the policy, and takes the place of the usual one with its key."""
    by_key = {rule.partition(":")[0]: rule for rule in _RULES + rules}
    return _PLAYBOOK + "\n  ".join(["policy:", *by_key.values()])


def tenant(*rules, mode="auto"):
    return Tenant(id="acme", mode=mode, policy_version=1, **dict(read_document(document(*rules))))


def person(role, user=None, **more):
    return Principal(tenant="acme", user=user or role, role=role, **more)


def draft(discount=0, says="Thanks for asking.", subject="Your demo", **more):
    offer = offer_sentence(["Routing"], discount)
    body = "\n\n".join(filter(None, ["Hi Ada,", says, offer, "Shall we talk?", "Best, Ola"]))
    values = {"subject": subject, "body": body, "offer": offer, "discount_bps": discount}
    return Proposal(kind="answer", sender=OLA, products=("Routing",), **values | more)


def drafted(
    discount=0, *, start=None, confidence=0.9, segment=None, model=None, research=(), **more
):
    found = ResearchCompleted(**{"account": BYRNE, "profile": Profile()} | dict(research))
    plan = PlanMade(plan=Plan(segment=segment, confidence=confidence))
    run = given(start or lead(), ("research", found), plan)
    proposal = seal(draft(discount, **more), run)
    written = ProposalDrafted(proposal=proposal, made_by=MadeBy(model=model))
    return given(("writer", written), run=run)


def line(sku="BOOT", quantity=10, price="50", **more):
    values = {"price_version": 1, "price_as_of": NOW} | more
    return QuoteLine(
        sku=sku, name="100% leather", quantity=quantity, unit_price=Decimal(price), **values
    )


def quoted(*lines, discount=0, currency="EUR", says="Here is your quote."):
    quote = totalled(currency, lines or [line()], discount)
    offer = offer_passage(quote, None, "en")
    proposal = Proposal(
        kind="quote",
        subject="Quote",
        body=f"{says}\n\n{offer}",
        offer=offer,
        quote=quote,
        discount_bps=discount,
    )
    run = given(quote_request(), ResearchCompleted(account=BYRNE))
    return given(ProposalDrafted(proposal=seal(proposal, run)), run=run)


def reasons(run, *rules, mode="auto"):
    return [reason.code for reason in assess(Case(run, tenant(*rules, mode=mode), NOW))]


def gated(run, *rules, mode="auto"):
    return given(("gate", judge(Case(run, tenant(*rules, mode=mode), NOW))), run=run)


def decision(run, action, **fields):
    return Decision(**{"action": action, "hash": run.proposal and run.proposal.hash} | fields)


def decided(run, action, by="manager", *, under=None, at=NOW, **fields):
    who = person(by) if isinstance(by, str) else by
    events = decide(run, decision(run, action, **fields), who, under or tenant(), at)
    return given(*[(who.user, event) for event in events], run=run, at=at)
