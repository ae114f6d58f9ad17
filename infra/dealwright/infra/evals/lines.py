"""What each agent does in an eval. A case stands in for the graph, a list for the catalogue."""

from collections.abc import Sequence
from datetime import UTC, datetime

from dealwright.contracts.proposal import ProposalDrafted
from dealwright.contracts.quotes import CreditChecked, IntentRead, ShippingChecked
from dealwright.contracts.research import ResearchCompleted
from dealwright.contracts.tenant import Tenant
from dealwright.infra.evals.rehearsal import Rehearsal
from dealwright.infra.evals.sets import LeadCase, Listed
from dealwright.quoting.catalogue.keys import ANY
from dealwright.quoting.covering import Covering
from dealwright.quoting.drafting import propose
from dealwright.quoting.interpreting import Interpreting
from dealwright.quoting.prices import PriceRow, price
from dealwright.quoting.reader import Index
from dealwright.quoting.sales import asking
from dealwright.quoting.understanding import understand
from dealwright.research.inference import Inference
from dealwright.research.profiles import profile_of
from dealwright.research.triage import Triage
from dealwright.strategist.advice import Advice
from dealwright.strategist.composing import Composing
from dealwright.strategist.matching import Embed, match_products


async def answer_lead(play: Rehearsal, case: LeadCase, tenant: Tenant, embed: Embed) -> None:
    account, stated = case.account, profile_of(case.lead, case.account)
    for agent, run in play.turns():
        match agent:
            case "research":
                profile = stated if account and account.customer else None
                found = ResearchCompleted(account=account, facts=case.facts, profile=profile)
                triage = Triage(run, tenant.policy.blocked_domains, bool(account))
                triaged = await play.decide(triage)
                play.append(agent, triaged.disqualified or triaged.along_with(found))
            case "enrichment":
                play.append(agent, await play.decide(Inference(run, stated)))
            case "strategist":
                matches = await match_products(run, tenant, embed)
                advice = Advice(run, tenant.playbook, matches, datetime.now(UTC).date())
                play.append(agent, await play.decide(advice))
            case "writer":
                assert run.plan
                play.append(agent, await play.decide(Composing(run, run.plan, tenant)))


async def answer_request(
    play: Rehearsal, tenant: Tenant, catalogue: Sequence[Listed], index: Index
) -> None:
    for agent, run in play.turns():
        match agent:
            case "research":
                play.append(agent, ResearchCompleted())
            case "sales":
                understood = understand(run.request, index)
                read = await play.decide(Interpreting(run.request, index, understood))
                play.append(agent, read)
                if not isinstance(read, IntentRead):
                    play.append(agent, asking(play.run, tenant, read, understood))
            case "pricing":
                assert run.intent
                items, playbook = run.intent.lines, tenant.playbook.quotes
                wanted = {item.sku for item in items}
                rows = [_price_row(listed) for listed in catalogue if listed.sku in wanted]
                play.append(agent, price(items, rows, {ANY: playbook.tax}, playbook.currency))
            case "credit":
                play.append(agent, CreditChecked())
            case "shipping":
                play.append(agent, ShippingChecked())
            case "manager":
                proposed = propose(run, tenant, datetime.now(UTC).date())
                if isinstance(proposed, ProposalDrafted):
                    proposed = await play.decide(Covering(run, proposed))
                play.append(agent, proposed)


def _price_row(listed: Listed) -> PriceRow:
    return PriceRow(
        sku=listed.sku,
        name=listed.name,
        cost=None,
        cost_currency=None,
        tax_rate_bps=None,
        tax_code=None,
        stock=None,
        account="",
        currency=listed.currency,
        min_quantity=1,
        unit_price=listed.unit_price,
        version=1,
        as_of=datetime.now(UTC),
    )
