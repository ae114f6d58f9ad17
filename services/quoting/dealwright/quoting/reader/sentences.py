"""Cuts a text into sentences, and a sentence into clauses."""

from dataclasses import dataclass
from itertools import groupby

from dealwright.quoting.reader.lexicon import Kind, Language, trait
from dealwright.quoting.reader.pairing import BEFORE_QUANTITY
from dealwright.quoting.reader.tokens import Token, kinds_of

HOLD_FOR_LIST = {Kind.DOUBT, Kind.OVERRIDE, Kind.CANCEL}
"""The cues of a heading that hold for all under it, as in "We no longer need:"."""
_MAX_HEADING = 40  # words; it is read again for each sentence under it


@dataclass
class Sentence:
    position: int
    tokens: list[Token]
    heading: list[Token]  # the last sentence before it that ended in a colon
    cues: set[Kind]  # those that it inherits, or that hold for all its clauses

    @property
    def is_heading(self) -> bool:
        return self.tokens[-1].text == ":"


@dataclass
class Clause:
    tokens: list[Token]
    is_listed: bool  # It stands where a list would have its next product.


def sentences_of(lines: list[list[Token]]) -> list[Sentence]:
    sentences: list[Sentence] = []
    heading: list[Token] = []
    for line in lines:
        line_cues = kinds_of(heading) & HOLD_FOR_LIST
        for tokens in _runs(line, Kind.STOP):
            if tokens[0].kind == Kind.STOP:
                continue
            line_cues |= kinds_of(tokens) & {Kind.OVERRIDE}
            cues = line_cues | (kinds_of(tokens) & {Kind.DOUBT})
            sentences.append(Sentence(len(sentences), tokens, heading, cues))
            if sentences[-1].is_heading:
                heading = tokens[-_MAX_HEADING:]
    return sentences


def clauses_of(sentence: list[Token], language: Language) -> list[Clause]:
    clauses: list[Clause] = []
    runs = _runs(sentence, Kind.JOIN)
    follows_product = False
    for at, tokens in enumerate(runs):
        if tokens[0].kind == Kind.JOIN:
            continue
        _demote_articles(tokens, language)
        if clauses and _has_only_traits(tokens):  # "20 helmets, white"
            clauses[-1].tokens += tokens
        else:
            is_listed = follows_product or _is_joined_as_in_a_list(runs, at, language)
            clauses.append(Clause(tokens, is_listed))
        follows_product |= Kind.PRODUCT in kinds_of(tokens)
    return clauses


def _runs(tokens: list[Token], separator: Kind) -> list[list[Token]]:
    """Runs of separators, in turn with the runs between them."""
    return [list(run) for _, run in groupby(tokens, lambda token: token.kind == separator)]


def _has_only_traits(clause: list[Token]) -> bool:
    words = [token.words for token in clause if token.kind not in (Kind.LINK, Kind.LEAD)]
    return all(name and all(map(trait, name)) for name in words)


def _is_joined_as_in_a_list(runs: list[list[Token]], at: int, language: Language) -> bool:
    """By an "and" on either side, or by a bullet, which is the first clause's own first token."""
    joins = [runs[max(at - 1, 0)][0]]
    if at + 1 < len(runs):
        joins.append(runs[at + 1][-1])
    return any(join.text in language.listing for join in joins)


def _demote_articles(clause: list[Token], language: Language) -> None:
    """The "one" of "on one quote" and the "bir" of "bir teklif" count nothing."""
    kinds = [Kind.LEAD, *(token.kind for token in clause), Kind.STOP]
    for at, token in enumerate(clause):
        if token.text != language.article or token.value != 1 or token.unit:
            continue
        before, following = kinds[at], kinds[at + 2 : at + 4]
        counts_next = following[0] == Kind.ADDITION or Kind.PRODUCT in following  # "one more"
        ends_phrase = following[0] in (Kind.STOP, Kind.LEAD, Kind.SETTLE)
        counts_previous = before in BEFORE_QUANTITY and ends_phrase  # "make it one"
        if not (counts_next or counts_previous):
            token.kind = Kind.FILLER
