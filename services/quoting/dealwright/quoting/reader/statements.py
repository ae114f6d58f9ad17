"""Pairs each quantity with its product, clause by clause."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from dealwright.quoting.reader.index import Index, trait
from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.names import merge_names
from dealwright.quoting.reader.tokens import Token

_BEFORE_PRODUCT = {Kind.LINK, Kind.UNIT, Kind.ADDITION, Kind.EACH, Kind.REPLACED}
_BEFORE_QUANTITY = _BEFORE_PRODUCT | {Kind.LEAD, Kind.CORRECTION}
_FOR_SENTENCE = {Kind.DOUBT, Kind.CORRECTION, Kind.OVERRIDE}


@dataclass
class Statement:
    """One thing that the buyer said: a product, a number or both, and the cues around it."""

    product: Token | None
    number: Token | None
    cues: set[Kind]
    sentence: int
    replaced: Token | None = None

    @property
    def doubted(self) -> bool:
        return bool(
            self.cues & {Kind.DOUBT, Kind.NEGATION, Kind.OVERRIDE, Kind.DECLINE, Kind.CANCEL}
        )


def statements(lines: list[list[Token]], index: Index, language: Language) -> Iterator[Statement]:
    for at, (sentence, inherited) in enumerate(_sentences(lines)):
        carried = inherited | ({token.kind for token in sentence} & {Kind.DOUBT})
        said: list[Statement] = []
        for clause in _clauses(sentence, language):
            cues = {token.kind for token in clause} | carried
            carried = cues & _FOR_SENTENCE
            replaced = next((token for token in clause if token.kind == Kind.REPLACED), None)
            for product, number, foreign in _pairs(merge_names(clause, index)):
                own = cues | {Kind.WORD} if foreign else cues - {Kind.WORD}
                said.append(Statement(product, number, own, at, replaced))
        yield from _share_each(said)
        if _lists_unknown(sentence, language):
            yield Statement(None, None, {Kind.VAGUE}, at)


def _sentences(lines: list[list[Token]]) -> Iterator[tuple[list[Token], set[Kind]]]:
    """Each sentence, with the cues that it inherits from its line or from a heading."""
    heading: set[Kind] = set()
    for line in lines:
        inherited = set(heading)
        for is_stop, group in groupby(line, lambda token: token.kind == Kind.STOP):
            if not is_stop:
                sentence = list(group)
                kinds = {token.kind for token in sentence}
                inherited |= kinds & {Kind.OVERRIDE}
                yield sentence, set(inherited)
                if sentence[-1].text == ":":
                    heading = kinds & {Kind.DOUBT, Kind.OVERRIDE, Kind.DECLINE, Kind.CANCEL}


def _clauses(sentence: list[Token], language: Language) -> list[list[Token]]:
    clauses: list[list[Token]] = []
    for is_join, group in groupby(sentence, lambda token: token.kind == Kind.JOIN):
        clause = list(group)
        if is_join:
            continue
        _demote_articles(clause, language)
        only_traits = all(
            t.kind in (Kind.LINK, Kind.LEAD) or (t.words and all(map(trait, t.words)))
            for t in clause
        )
        if only_traits and clauses:  # "20 helmets, white"
            clauses[-1] += clause
        else:
            clauses.append(clause)
    return clauses


def _demote_articles(clause: list[Token], language: Language) -> None:
    """The "one" of "on one quote" and the "bir" of "bir teklif" count nothing."""
    kinds = [Kind.LEAD, *(token.kind for token in clause), Kind.STOP]
    for at, token in enumerate(clause):
        before, after = kinds[at], kinds[at + 2]
        is_last = before in _BEFORE_QUANTITY and after in (Kind.STOP, Kind.LEAD, Kind.SETTLE)
        counts = (
            token.unit
            or is_last
            or after == Kind.ADDITION
            or Kind.PRODUCT in kinds[at + 2 : at + 4]
        )
        if token.text == language.article and token.value == 1 and not counts:
            token.kind = Kind.FILLER


def _lists_unknown(sentence: list[Token], language: Language) -> bool:
    """Whether a list goes on with a few words that may be a product: "10 helmets and goggles"."""
    products = 0
    for at, token in enumerate(sentence):
        products += token.kind == Kind.PRODUCT
        continues = at == 0 or (products and token.kind != Kind.LINK)
        if (continues and token.text in language.listing) or (token.text == "," and products > 1):
            rest = takewhile(
                lambda t: t.kind != Kind.JOIN and t.text not in language.trailing,
                sentence[at + 1 : at + 8],
            )
            kinds = {t.kind for t in rest if t.text not in language.wanting}
            if kinds - {Kind.LINK, Kind.LEAD} == {Kind.WORD}:
                return True
    return False


def _pairs(clause: list[Token]) -> Iterator[tuple[Token | None, Token | None, bool]]:
    """Product, number, and whether a lone number may count something that we don't know."""
    for at, token in enumerate(clause):
        if token.kind == Kind.PERCENT:
            near = {t.kind for t in clause[max(at - 4, 0) : at + 5]}
            yield None, token, Kind.DISCOUNT not in near and len(clause) > 3
        elif token.kind == Kind.NUMBER and token.unit and token.unit.kind == Kind.HEADCOUNT:
            token.kind = Kind.HEADCOUNT
            if at and clause[at - 1].text == "x":  # "10 vests x 3 sites" multiplies
                token.value = None
            yield None, token, True
    marks = [at for at, token in enumerate(clause) if token.kind in (Kind.PRODUCT, Kind.NUMBER)]
    if not marks:
        yield None, None, False
    while marks:
        at = marks.pop(0)
        token = clause[at]
        if marks and _belong(clause, at, marks[0]):
            other = clause[marks.pop(0)]
            yield (token, other, False) if token.kind == Kind.PRODUCT else (other, token, False)
        elif token.kind == Kind.PRODUCT:
            yield token, None, False
        else:
            before = {t.kind for t in clause[max(at - 8, 0) : at]}
            is_led = token.unit or at == 0 or clause[at - 1].kind in _BEFORE_QUANTITY
            yield None, token, not is_led or Kind.WORD in before or _counts_unknown(clause, at)


def _belong(clause: list[Token], first: int, second: int) -> bool:
    between = {token.kind for token in clause[first + 1 : second]}
    if clause[first].kind == clause[second].kind:
        return False
    if clause[first].kind == Kind.NUMBER:
        return between <= _BEFORE_PRODUCT or (not clause[second].sure and second - first < 5)
    is_led = between <= _BEFORE_QUANTITY or (clause[second].unit and Kind.WORD not in between)
    return bool(is_led) and not _counts_unknown(clause, second)


def _counts_unknown(clause: list[Token], at: int) -> bool:
    following = (t.kind for t in clause[at + 1 : at + 6] if t.kind not in _BEFORE_PRODUCT)
    return next(following, None) == Kind.WORD


def _share_each(said: list[Statement]) -> list[Statement]:
    """In "ten each of A and B" both get the quantity. Any other "each" is a rate."""
    counted = [s for s in said if s.number and s.number.kind == Kind.NUMBER]
    named = [s for s in said if s.product]
    if not any(Kind.EACH in statement.cues for statement in said):
        return said
    if (
        len(counted) == 1
        and len(named) > 1
        and counted[0].cues & {Kind.EACH, Kind.WORD} == {Kind.EACH}
    ):
        for statement in named:
            statement.number = counted[0].number
        return [s for s in said if s.product or s is not counted[0]]
    for statement in counted:
        statement.cues.add(Kind.DOUBT)
    return said
