"""Reading the graph: one round trip to anchor a request, and one more to walk from its account."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import orjson

from dealwright.contracts.run import Run
from dealwright.contracts.words import comparable
from dealwright.research.companies import bare_name, company_domain, with_parents
from dealwright.research.graph.chunks import embed_entities
from dealwright.research.graph.entities import handle
from dealwright.research.graph.neighbourhood import Anchors, Found, Neighbourhood
from dealwright.runtime.context import Context
from dealwright.runtime.embeddings import embed

_ANCHORS = "SELECT anchors($1, $2, $3, $4)"
_WALK = "SELECT walk($1, $2, $3, $4::real[]::vector, $5)"


async def anchor(
    context: Context, run: Run, claims: Sequence[str]
) -> tuple[Anchors, dict[str, str | None]]:
    """Also gives the stream that holds each of the claims."""
    request, token = run.request, run.source.account or ""
    address = [handle("contact", "address", request.email.lower())]
    domains = with_parents(company_domain(request.email))
    at_domain = [handle("account", "domain", domain) for domain in domains]
    if request.account:
        named = _handles_for_account(request.account)
    else:
        named = _handles_for_company(request.company)
    of_token = _handles_for_account(token) if token else []
    domains += [company_domain(name) for name in (request.account, token) if "." in name]

    wanted = address + at_domain + named + of_token
    found = orjson.loads(
        await context.db.pool.fetchval(_ANCHORS, run.tenant, wanted, domains, claims)
    )
    entities, hits = _by_id(found["entities"]), defaultdict(list)
    for name, id in found["hits"]:
        hits[name].append(entities[id])

    def first(handles: Sequence[str]) -> list[Found]:
        return next((hits[each] for each in handles if hits[each]), [])

    sender = first(address)
    of_sender = [entities[each.links["account"]] for each in sender if "account" in each.links]
    anchors = Anchors(
        sender=sender,
        of_sender=of_sender,
        of_domain=first(at_domain[:1]),
        of_parent_domain=first(at_domain[1:]),
        named=first(named),
        of_token=first(of_token),
    )
    return anchors, found["claims"]


async def walk(
    context: Context, tenant: str, accounts: Sequence[Found], sender: Sequence[Found], message: str
) -> Neighbourhood:
    ids = [account.id for account in accounts]
    contacts = [contact.id for contact in sender if contact.links.get("account") in (*ids, None)]

    async def ranked_by(query: list[float] | None) -> Any:
        arguments = tenant, ids, contacts, query, context.settings.embedding_model
        return orjson.loads(await context.db.pool.fetchval(_WALK, *arguments))

    found = await ranked_by(None)
    if "entities" not in found:  # There are passages to choose from, which takes vectors.
        if found["unembedded"]:
            await embed_entities(context, tenant, found["unembedded"])
        [vector] = await embed(context, [message])
        found = await ranked_by(vector.tolist())
    entities = _by_id(found["entities"])
    passages = {int(id): (distance, text) for id, (distance, text) in found["passages"].items()}
    own = [entities[id] for id in ids]
    return Neighbourhood(own, entities, passages, found["domains"], found["shared"])


def _handles_for_account(account: str) -> list[str]:
    exact = [handle("account", "id", account), handle("account", "domain", company_domain(account))]
    return exact + _handles_for_company(account)


def _handles_for_company(company: str) -> list[str]:
    if not (bare := bare_name(company)):
        return []
    return [handle("account", "name", comparable(company)), handle("account", "bare", bare)]


def _by_id(entities: list[dict[str, Any]]) -> dict[int, Found]:
    return {each["id"]: Found(**each) for each in entities}
