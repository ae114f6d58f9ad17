"""The rules that need a whole text to have been read. Each changes the basket's items in place."""

from dealwright.contracts.requests import MAX_QUANTITY
from dealwright.quoting.reader.draft_item import DraftItem
from dealwright.quoting.reader.lexicon import Kind
from dealwright.quoting.reader.statements import Statement

_WANTS_MORE = {Kind.VAGUE, Kind.ADDITION, Kind.SAME}


def drop_mere_mentions(items: list[DraftItem]) -> None:
    """A product without a quantity is no item if it speaks of another item."""
    counted = [item for item in items if item.quantities]
    for item in list(items):
        if not item.product or item.quantities or item.earlier or item.doubted:
            continue
        cues = item.said.cues
        related = [other for other in counted if other.may_be(item.skus)]
        for other in related:
            other.doubted |= Kind.NEGATION in cues
        if related and not cues & _WANTS_MORE:
            items.remove(item)


def merge_same_products(items: list[DraftItem]) -> None:
    """Two items that turn out to be one product are two quantities for it."""
    by_sku: dict[str, DraftItem] = {}
    for item in list(items):
        if item.sku in by_sku:
            first = by_sku[item.sku]
            first.quantities += item.quantities
            first.doubted |= item.doubted or not item.quantities
            items.remove(item)
        elif item.sku:
            by_sku[item.sku] = item


def doubt_what_may_be_per_head(items: list[DraftItem], text: list[Statement]) -> None:
    """A headcount can make a quantity a rate: "2 pairs for our 15 fitters" may well mean 30."""
    heads = [said.number for said in text if said.number and said.number.kind == Kind.HEADCOUNT]
    most = max((head.value or MAX_QUANTITY for head in heads), default=0)
    for item in items:
        if not item.earlier and item.quantity and item.quantity < most:
            item.doubted = True


def doubt_what_may_be_shifted(items: list[DraftItem]) -> None:
    """Between a spare number and a product without one, each may have its neighbour's quantity."""
    new = [item for item in items if not item.earlier]
    spare = [at for at, i in enumerate(new) if i.quantities and not (i.product or i.name)]
    lacking = [at for at, i in enumerate(new) if i.product and not i.quantities]
    for item in new[min(spare, default=len(new)) : max(lacking, default=0)]:
        if item.product and item.quantities:
            item.quantities = [None]


def doubt_what_is_unsettled(items: list[DraftItem], text: list[Statement]) -> None:
    """Nothing shows which lines "so does York" or "sizes to follow" is about."""
    if any(Kind.UNSETTLING in said.cues for said in text):
        for item in items:
            item.doubted |= bool(item.quantities)


def drop_answered_references(
    items: list[DraftItem], before: list[DraftItem], text: list[Statement]
) -> None:
    """A new line answers "what was in that order?", unless it may be there for another reason."""
    new = [i.said for i in items if i.product and i.quantities and i not in before]
    may_stand_in = any(i.name and not i.sku and i.earlier for i in before)
    adds = any(Kind.ALSO in s.cues for s in text) or any(Kind.ADDITION in s.cues for s in new)
    if not (may_stand_in or adds) and any(not s.revises for s in new):
        items[:] = [item for item in items if not (item.earlier and item.is_reference)]


def drop_lapsed_questions(items: list[DraftItem], were_clear: list[DraftItem]) -> None:
    """Once the buyer clearly restates all that was clear, questions about earlier texts lapse.

    If nothing was clear before, nothing was restated, so an earlier product keeps its question.
    """
    spoken_of = [item for item in items if not item.earlier]
    is_restated = not any(item.earlier for item in were_clear)
    if is_restated and spoken_of and all(item.is_clear for item in spoken_of):
        items[:] = [
            i for i in items if not i.earlier or i.is_reference or (i.skus and not were_clear)
        ]
