"""Which entity a link points at."""

from collections.abc import Mapping, Sequence

from dealwright.research.companies import bare_name, company_domain
from dealwright.research.graph.entities import Data, Entity, Handles

Answers = Mapping[str, Sequence[Entity]]
"""The entities that answer to each handle."""


def candidates(link: Handles, answers: Answers) -> list[Entity]:
    """Those that fit the surest handle, narrowed by the others. Real ones go before implied."""
    fitting = [answers.get(each, ()) for each in link if each]
    best = list({entity.id: entity for each in fitting for entity in each}.values())
    best = [entity for entity in best if not entity.implied] or best
    for each in fitting:
        ids = {entity.id for entity in each}
        best = [entity for entity in best if entity.id in ids] or best
    return best


def target(link: Handles, answers: Answers) -> int | None:
    """Of twin records, the first. A link that fits different companies or people fits none."""
    best = candidates(link, answers)
    if len({entity.natural_key() for entity in best}) != 1:
        return None
    return min(best, key=lambda entity: (entity.crm_id, entity.id)).id


def implied_account(id: int, source: Entity, stated: Data) -> Entity | None:
    """The account that a link describes, for an export that has no file of companies."""
    name, domain = stated.get("name", ""), company_domain(stated.get("domain", ""))
    if not (bare_name(name) or domain):
        return None
    data: Data = {"name": name or domain} | ({"domains": [domain]} if domain else {})
    return Entity(id, "account", stated.get("id", ""), data, {}, source.origin, 1, implied=True)
