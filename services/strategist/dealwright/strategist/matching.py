"""Which products answer a lead, by how near its words are in meaning to what each one solves."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from dealwright.contracts.phrasing import sentences
from dealwright.contracts.playbook import PlaybookProduct
from dealwright.contracts.run import Run
from dealwright.contracts.tenant import Tenant
from dealwright.runtime.embeddings import Vector
from dealwright.strategist import wording

Embed = Callable[[Sequence[str]], Awaitable[list[Vector]]]

# Cosines: unrelated sentences stay under the first, and a need in other words nears the second.
MATCHES, CLEARLY = 0.38, 0.55
# "We are a logistics firm" is near every product of a logistics vendor, and asks for none.
_STATEMENT_MATCHES = 0.45
_RUNNER_UP = 0.85
_MAX_PRODUCTS = 3
_MAX_TICKETS = 8


@dataclass(frozen=True)
class Match:
    product: str
    nearness: float
    facts: tuple[str, ...] = ()
    """The tickets that point to it. With none, the lead's own message does."""


@dataclass(frozen=True)
class Matches:
    best: tuple[Match, ...] = ()
    unanswered: bool = False
    """The lead asks a question that no pitch answers, or for something near no product."""
    question: str = ""
    """The first such question."""
    for_a_person: bool = False
    """The lead tells of a promise or of trouble, or asks about other customers."""


async def match_products(run: Run, tenant: Tenant, embed: Embed) -> Matches:
    """The lead's own words come first. Tickets speak only where they say nothing in particular."""
    products, names = tenant.playbook.products, (tenant.company.name, run.request.company)
    if run.trigger:  # It names the products that it concerns.
        held = {name.casefold() for name in run.trigger.products}
        return Matches(tuple(Match(p.name, CLEARLY) for p in products if p.name.casefold() in held))
    written = sentences(run.request.message)
    question = next(filter(wording.is_question, written), "")
    if run.traits.is_follow_up:  # A person has answered it by now.
        question = ""
    said = [clause for each in written for clause in wording.clauses(each)]
    said = [each for each in said if not wording.is_general(each, *names)]
    said = sorted(said, key=wording.asks, reverse=True)[: wording.MAX_SENTENCES]
    declining = np.array([wording.declines(sentence) for sentence in said], dtype=bool)
    asking = np.array([wording.asks(sentence) for sentence in said], dtype=bool) & ~declining
    for_a_person = wording.needs_a_person(run.request.message)
    if not products:
        return Matches((), bool(question or asking.any()) or for_a_person, question, for_a_person)

    nearness = await _nearness_of_needs(said, products, embed)
    nearness[declining | (~asking & (nearness.max(axis=1) < _STATEMENT_MATCHES))] = 0
    # A customer who only tells what they use is not asking for it.
    owned = run.products_in_use
    nearness[np.ix_(~asking, [product.name in owned for product in products])] = 0
    # One need can drown another in the same sentence, so a list's items also speak alone.
    items = [item for each in compress(said, asking) for item in wording.listed_needs(each)]
    of_items = await _nearness_of_needs(items[: wording.MAX_SENTENCES], products, embed)
    best = _best(np.vstack([nearness, np.where(of_items < CLEARLY, 0, of_items)]), products)
    needed = [CLEARLY if wording.asks_if_we_sell(sentence) else MATCHES for sentence in said]
    unanswered = bool((asking & (nearness.max(axis=1) < needed)).any())
    if said and not best and not wording.asked(run.request.message):
        unanswered = True
    unanswered |= for_a_person
    if not best and not unanswered:
        tickets = [f for f in run.facts if f.kind == "ticket" and f.scope == "account" and f.words]
        tickets = tickets[:_MAX_TICKETS]
        nearness = await _nearness([ticket.words for ticket in tickets], products, embed)
        best = _best(nearness, products, [ticket.id for ticket in tickets])
    return Matches(best, unanswered or bool(question), question, for_a_person)


async def _nearness_of_needs(
    said: Sequence[str], products: Sequence[PlaybookProduct], embed: Embed
) -> Vector:
    """In "Our generators need maintenance" the lead has the product, and the rest is the need.

    Where the rest is no clear need, as in "We need to improve our routing", the name still counts.
    """
    nearness = await _nearness(said, products, embed)
    for row, sentence in enumerate(said):
        rest = wording.beside_their_own(sentence, [product.name for product in products])
        if rest != sentence:
            [of_rest] = await _nearness([rest], products, embed)
            if of_rest.max() >= CLEARLY:
                nearness[row] = of_rest
    return nearness


async def _nearness(
    texts: Sequence[str], products: Sequence[PlaybookProduct], embed: Embed
) -> Vector:
    """A row for each text, and a column for each product.

    A name counts for its product alone: "a standby generator" is not "installing a generator".
    """
    if not texts:
        return np.zeros((0, len(products)), np.float32)
    names = [product.name for product in products]
    named, rests = zip(*(wording.named_in(text, names) for text in texts), strict=True)
    whole = await _cosines(texts, products, embed)
    if not np.any(named):
        return whole
    unnamed = np.minimum(whole, await _cosines(rests, products, embed))
    return np.where(named, whole + MATCHES, unnamed)


async def _cosines(
    texts: Sequence[str], products: Sequence[PlaybookProduct], embed: Embed
) -> Vector:
    nearness = np.zeros((len(texts), len(products)), np.float32)
    vectors = np.array(await embed(texts))
    turkish = {row: wording.stems(t) for row, t in enumerate(texts) if wording.is_turkish(t)}
    for column, product in enumerate(products):
        needs = [need.strip() for need in product.solves.split(",") if need.strip()]
        nearness[:, column] = (vectors @ np.array(await embed([*needs, product.solves])).T).max(1)
        # To an English model all Turkish is alike, so there a word must be shared too.
        stems = wording.stems(product.solves)
        nearness[[row for row, said in turkish.items() if stems.isdisjoint(said)], column] = 0
    return nearness


def _best(
    nearness: Vector, products: Sequence[PlaybookProduct], facts: Sequence[str] = ()
) -> tuple[Match, ...]:
    # Each text speaks for its nearest product, and for another only if that is about as near.
    counts = nearness >= np.maximum(MATCHES, nearness.max(axis=1, keepdims=True) * _RUNNER_UP)
    matches = [
        Match(
            product.name,
            float(nearness[counts[:, column], column].max()),
            tuple(fact for fact, counted in zip(facts, counts[:, column], strict=False) if counted),
        )
        for column, product in enumerate(products)
        if counts[:, column].any()
    ]
    return tuple(sorted(matches, key=lambda match: -match.nearness)[:_MAX_PRODUCTS])
