"""Finds what the buyer no longer wants. Any further word, as in "drop the price", is a doubt."""

import re

from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.sentences import Clause, Sentence
from dealwright.quoting.reader.tokens import Token
from dealwright.quoting.reader.wording import as_text, opens_with_aside

_NAMES = re.compile(r"(?: *(?:§|\?\w+\b))+ *")  # products, numbers and unknown words


def mark_dropped(clauses: list[Clause], sentence: Sentence, language: Language) -> None:
    """One "cancel" reaches to the end of its list, or to the bullets under its heading."""
    if any(opens_with_aside(clause.tokens, language) for clause in clauses):
        return  # "If they are out of stock, cancel the caps."
    is_list = _is_list(sentence.tokens, language)
    goes_on = bool(language.dropping.fullmatch(_gist(sentence.heading, language)))
    for clause in reversed(clauses) if language.verb_last else clauses:
        rest, verbs = language.dropping.subn("", _gist(clause.tokens, language))
        is_reached = verbs > 0 or (goes_on and is_list)
        clause.is_dropped = is_reached and _is_one_thing(rest, clause.tokens)
        goes_on = clause.is_dropped


def _is_one_thing(gist: str, clause: list[Token]) -> bool:
    """A known product with an unknown word is not: "remove the caps' logo"."""
    is_known = any(token.kind == Kind.PRODUCT and token.sure for token in clause)
    return bool(_NAMES.fullmatch(gist)) and not (is_known and "?" in gist)


def _is_list(sentence: list[Token], language: Language) -> bool:
    """By a bullet or an "and". In Turkish, "A ve B, C iptal" cancels C alone."""
    joins = [token for token in sentence if token.kind == Kind.JOIN]
    marks = [sentence[0], *(joins[-1:] if language.verb_last else joins)]
    return any(token.text in language.listing for token in marks)


def _gist(clause: list[Token], language: Language) -> str:
    words = [token for token in clause if token.kind not in (Kind.LINK, Kind.UNIT)]
    return " ".join(language.courtesy.sub("", as_text(words)).split())
