"""Whether the words around a number show that the buyer asks for it.

No list could hold every way to mention a quantity without ordering it, so the rule is
reversed: an unknown word in a place where it could change the meaning leads to a question.
"""

from itertools import takewhile

from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.sentences import Clause, clauses_of
from dealwright.quoting.reader.tokens import Token, kinds_of

_COUNTED = {Kind.PRODUCT, Kind.NUMBER, Kind.PERCENT}
_BEFORE_NAME = {Kind.LINK, Kind.ADDITION, Kind.PACK, Kind.UNIT}


def asks(tokens: list[Token], language: Language) -> bool:
    return bool(language.asking.search(as_text(tokens)))


def refers(tokens: list[Token], language: Language) -> bool:
    """To lines that we cannot see: "same as last time", "the attached list"."""
    return bool(language.referring.search(as_text(tokens, marked=False)))


def marks(tokens: list[Token], language: Language) -> set[Kind]:
    """What a phrase says of the whole text that it stands in."""
    text = as_text(tokens, marked=False)
    return {kind for kind, phrase in language.marks.items() if phrase.search(text)}


def is_plain(clause: list[Token], language: Language) -> bool:
    """Whether a clause has only harmless words, apart from where, when and what for."""
    words = _until_aside(_in_english_order(clause, language), language)
    return all(map(_is_known, words)) and not language.telling.search(as_text(words))


def allows_an_order(sentence: list[Token], language: Language) -> bool:
    """Whether a sentence asks, or holds nothing that could give its numbers another meaning."""
    return asks(sentence, language) or all(
        is_plain(clause.tokens, language)
        or names_unknown(clause, language)  # These two get questions of their own.
        or kinds_of(clause.tokens) & _COUNTED == {Kind.NUMBER}
        for clause in clauses_of(sentence, language)
    )


def is_requested(clause: list[Token], language: Language) -> bool:
    """Whether a phrase such as "we need" reaches the clause's numbers through known words.

    "We need a credit note for 25 helmets" fails, since "note" stands in the way.
    """
    before, rest = _around_first_count(clause, language)
    if not all(map(_is_known, rest)):
        return False
    unknown = [at for at, token in enumerate(before) if not _is_known(token)]
    reach = _in_english_order(before[max(unknown, default=0) :], language)
    gaps = language.asking.split(as_text(reach))
    gap_to_numbers = gaps[0] if language.verb_last else gaps[-1]
    if len(gaps) > 1 and not language.telling.search(gap_to_numbers):
        return True
    return not unknown and asks(_in_english_order(rest, language), language)


def is_bare(clause: list[Token], language: Language) -> bool:
    """Whether a clause only counts, perhaps after a label: "For the night shift: 22 vests"."""
    before, rest = _around_first_count(clause, language)
    is_label = before and before[-1].text == ":" and language.aside.fullmatch(before[0].text)
    words = rest if is_label else before + rest
    return all(map(_is_known, words)) and is_plain(clause, language)


def names_unknown(clause: Clause, language: Language) -> bool:
    """Whether a clause without a product may want one: "and goggles", "we also need goggles"."""
    tokens = _in_english_order(clause.tokens, language)
    lead = list(takewhile(_is_known, tokens))
    if len(lead) == len(tokens) or kinds_of(tokens) & _COUNTED:
        return False
    is_name = tokens[0].text in language.articles or kinds_of(lead) <= _BEFORE_NAME
    is_remark = language.telling.search(as_text(_until_aside(tokens, language)))
    is_wanted = language.wanting.search(as_text(clause.tokens))
    return bool(is_wanted) or (clause.is_listed and is_name and not is_remark)


def _around_first_count(clause: list[Token], language: Language) -> tuple[list[Token], list[Token]]:
    """What comes before the first product or number, and the rest without its asides."""
    tokens = _in_english_order(clause, language)
    places = [at for at, token in enumerate(tokens) if token.kind in _COUNTED]
    first, last = min(places, default=0), max(places, default=0)
    rest = _until_aside(tokens[first:last], language) + _until_aside(tokens[last:], language)
    return tokens[:first], rest


def _in_english_order(tokens: list[Token], language: Language) -> list[Token]:
    """Turkish read backwards has verb, object, asides. A second call restores the order."""
    return tokens[::-1] if language.verb_last else tokens


def _until_aside(tokens: list[Token], language: Language) -> list[Token]:
    for at, token in enumerate(tokens):
        if token.kind not in _COUNTED and language.aside.fullmatch(token.text):
            return tokens[: at + 1] if _is_known(token) else tokens[:at]
    return tokens


def _is_known(token: Token) -> bool:
    return token.kind != Kind.WORD


def as_text(tokens: list[Token], *, marked: bool = True) -> str:
    """What the language's patterns see: `§` for a product or number, `?` before an unknown word."""
    text = " ".join(map(_word, tokens))
    return text if marked else text.replace("?", "")


def _word(token: Token) -> str:
    if token.kind in _COUNTED:
        return "§"
    return token.text if _is_known(token) else f"?{token.text}"
