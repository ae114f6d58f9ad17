"""What the buyer calls a thing, so that a question can repeat it and an answer can name it."""

import re
from collections.abc import Collection
from itertools import groupby

from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.pairing import BEFORE_QUANTITY, Pair
from dealwright.quoting.reader.tokens import EDGE, Token
from dealwright.quoting.reader.wording import as_text

_IN_NAME = {Kind.WORD, Kind.COLOUR, Kind.SIZE, Kind.PACK}
_BESIDE_NAME = BEFORE_QUANTITY | (_IN_NAME - {Kind.WORD})
_REACH = 8  # words on either side; it bounds the work in a clause of many pairs
_MAX_FOREIGN_WORDS = 3
_HARMLESS = re.compile(
    r"(?!(?:d[o0]t|nokta|www|https?)$|.*(?:dot|nokta)com)(?:[a-z]{1,16}|\w{1,5})"
)


def may_carry_a_message(foreign: Collection[str]) -> bool:
    """Of words that are not ours. Our mail may go to an address that a stranger typed in."""
    return len(foreign) > _MAX_FOREIGN_WORDS or not all(map(_HARMLESS.fullmatch, foreign))


def named(pairs: list[Pair], clause: list[Token], language: Language) -> list[tuple[Pair, str]]:
    """Each pair with its product and the unknown words beside that, or else with only those."""
    places = {token: at for at, token in enumerate(clause)}
    found = []
    for pair in pairs:
        near = clause
        if counted := pair.product or pair.number:
            near = clause[max(places[counted] - _REACH, 0) : places[counted] + _REACH]
        anchor = pair.product or _unknown_word(near, pair.number, language)
        found.append((pair, _name_around(anchor, near)))
    return found


def _unknown_word(tokens: list[Token], number: Token | None, language: Language) -> Token | None:
    """The one beside the number. Without a number, the first that is wanted."""
    if number:
        at = tokens.index(number)
        sides = tokens[at + 1 :], tokens[:at][::-1]
        tokens = [next((t for t in side if t.kind not in _BESIDE_NAME), EDGE) for side in sides]
    elif wanted := language.wanting.search(as_text(tokens)):
        tokens = [token for token in tokens if f"?{token.text}" in wanted[0]]
    return next((token for token in tokens if token.kind == Kind.WORD), None)


def _name_around(anchor: Token | None, tokens: list[Token]) -> str:
    for _, run in groupby(tokens, lambda token: token is anchor or token.kind in _IN_NAME):
        if anchor in (words := list(run)):
            foreign = [token.text for token in words if token.kind == Kind.WORD]
            return "" if may_carry_a_message(foreign) else " ".join(t.text for t in words)
    return ""
