"""Pairs each quantity in a clause with its product."""

from collections.abc import Iterator
from typing import NamedTuple

from dealwright.quoting.reader.lexicon import Kind
from dealwright.quoting.reader.tokens import Token, kinds_of

# What may stand between a quantity and its product ("5 pairs of boots"), and between a product
# and its quantity ("boots, we need 5").
_BEFORE_PRODUCT = {Kind.LINK, Kind.UNIT, Kind.ADDITION, Kind.EACH, Kind.REPLACED}
BEFORE_QUANTITY = _BEFORE_PRODUCT | {Kind.LEAD, Kind.CORRECTION}


class Pair(NamedTuple):
    product: Token | None = None
    number: Token | None = None
    is_stray: bool = False  # a lone number that may be about something that we don't know


def pairs_in(clause: list[Token]) -> list[Pair]:
    """Percentages and headcounts come first. A clause that counts nothing gives an empty pair."""
    others = list(_percents_and_headcounts(clause))
    return others + (list(_products_and_quantities(clause)) or [Pair()])


def _percents_and_headcounts(clause: list[Token]) -> Iterator[Pair]:
    """It also marks each headcount as one, so that it is not taken for a quantity."""
    for at, token in enumerate(clause):
        if token.kind == Kind.PERCENT:
            yield Pair(number=token, is_stray=_is_stray_percent(clause, at))
        elif token.kind == Kind.NUMBER and token.unit and token.unit.kind == Kind.HEADCOUNT:
            token.kind = Kind.HEADCOUNT
            if at and clause[at - 1].text == "x":  # "10 vests x 3 sites" multiplies
                token.value = None
            yield Pair(number=token, is_stray=True)


def _products_and_quantities(clause: list[Token]) -> Iterator[Pair]:
    """From left to right, each takes its next neighbour if the two belong together."""
    places = [at for at, token in enumerate(clause) if token.kind in (Kind.PRODUCT, Kind.NUMBER)]
    if _may_have_a_row_number(clause):
        clause[places[0]].value = None
    while places:
        at = places.pop(0)
        token = clause[at]
        if token.kind == Kind.PRODUCT:
            is_counted = places and _is_its_quantity(clause, at, places[0])
            yield Pair(token, clause[places.pop(0)] if is_counted else None)
        elif places and _is_its_product(clause, at, places[0]):
            yield Pair(clause[places.pop(0)], token)
        else:
            yield Pair(number=token, is_stray=_is_stray_number(clause, at))


def _may_have_a_row_number(clause: list[Token]) -> bool:
    """In "1 knee pads 30" either number may be the quantity."""
    kinds = [token.kind for token in clause if token.kind not in (Kind.LINK, Kind.NOISE)]
    return kinds[:2] == [Kind.NUMBER, Kind.PRODUCT] and kinds[-1] == Kind.NUMBER


def _is_its_product(clause: list[Token], number_at: int, at: int) -> bool:
    """A product in doubt gets a question anyway, so a few other words may come before it."""
    if clause[at].kind != Kind.PRODUCT:
        return False
    between = clause[number_at + 1 : at]
    return kinds_of(between) <= _BEFORE_PRODUCT or (not clause[at].sure and len(between) <= 3)


def _is_its_quantity(clause: list[Token], product_at: int, at: int) -> bool:
    """A number with a unit is surely a quantity, so any known words may come before it."""
    if clause[at].kind != Kind.NUMBER or _is_before_unknown_word(clause, at):
        return False
    between = kinds_of(clause[product_at + 1 : at])
    return between <= BEFORE_QUANTITY or (bool(clause[at].unit) and Kind.WORD not in between)


def _is_stray_percent(clause: list[Token], at: int) -> bool:
    """It is neither near a word for a discount, nor a short answer such as "10%"."""
    near = kinds_of(clause[max(at - 4, 0) : at + 5])
    return Kind.DISCOUNT not in near and len(clause) > 3


def _is_stray_number(clause: list[Token], at: int) -> bool:
    stands_as_quantity = clause[at].unit or at == 0 or clause[at - 1].kind in BEFORE_QUANTITY
    is_after_unknown_word = Kind.WORD in kinds_of(clause[max(at - 8, 0) : at])
    return not stands_as_quantity or is_after_unknown_word or _is_before_unknown_word(clause, at)


def _is_before_unknown_word(clause: list[Token], at: int) -> bool:
    following = (t.kind for t in clause[at + 1 : at + 6] if t.kind not in _BEFORE_PRODUCT)
    return next(following, None) == Kind.WORD
