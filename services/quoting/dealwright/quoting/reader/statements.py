"""What a text says, one product or number at a time, and how far each can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from dealwright.quoting.reader import wording
from dealwright.quoting.reader.dropping import mark_dropped
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.names import merge_names
from dealwright.quoting.reader.own_words import named
from dealwright.quoting.reader.pairing import pairs_in
from dealwright.quoting.reader.sentences import HOLD_FOR_LIST, Sentence, clauses_of, sentences_of
from dealwright.quoting.reader.tokens import Token, kinds_of

_HOLD_FOR_LATER_CLAUSES = {Kind.DOUBT, Kind.CORRECTION, Kind.OVERRIDE}
_NO_DROPPING = {Kind.DOUBT, Kind.OVERRIDE}
_DOUBTS = HOLD_FOR_LIST | {Kind.NEGATION}


@dataclass
class Statement:
    """One thing that the buyer said: a product, a number, both, or only cues such as "yes"."""

    product: Token | None = None
    number: Token | None = None
    is_stray: bool = False  # a lone number that may be about something that we don't know
    is_asked_for: bool = True  # and not only mentioned
    cues: set[Kind] = field(default_factory=set)  # the kinds of the words around it
    sentence: int = 0
    replaced: Token | None = None  # the 20 of "not 20 but 12"
    name: str = ""  # what the buyer calls the thing
    drops: bool = False  # "we no longer need", in so many words

    @property
    def doubted(self) -> bool:
        if self.cues & _DOUBTS:
            return True
        if self.product and not self.product.sure:
            return False  # It gets its own question, whose answer shows that it is wanted.
        return bool(self.number) and not self.is_asked_for

    @property
    def is_about_an_item(self) -> bool:
        return bool(self.product or self.number or self.drops or Kind.VAGUE in self.cues)

    @property
    def corrects(self) -> bool:
        return bool(self.cues & {Kind.CORRECTION, Kind.REPLACED})

    @property
    def revises(self) -> bool:
        """By a correction, or by "this time"."""
        return self.corrects or Kind.SETTLE in self.cues

    @property
    def takes_back(self) -> bool:
        return bool(self.cues & {Kind.DECLINE, Kind.CANCEL})


def statements(lines: list[list[Token]], index: Index, language: Language) -> list[Statement]:
    text = _Text(lines, index, language)
    return [said for each in text.sentences for said in _share_each(list(text.said_in(each)))]


class _Text:
    """One text of the thread, with what its sentences need to know of each other."""

    def __init__(self, lines: list[list[Token]], index: Index, language: Language) -> None:
        self.index, self.language = index, language
        self.sentences = sentences_of(lines)
        self.asks = any(wording.asks(line, language) for line in lines)
        plain = takewhile(lambda each: wording.is_plain(each.tokens, language), self.sentences)
        self.plain_opening = len(list(plain))  # in sentences
        naming = [each.position for each in self.sentences if any(t.skus for t in each.tokens)]
        self.first_product = min(naming, default=len(self.sentences))
        self.last_product = max(naming, default=0)

    def said_in(self, sentence: Sentence) -> Iterator[Statement]:
        may_order = self._may_order(sentence)
        carried = sentence.cues
        clauses = clauses_of(sentence.tokens, self.language)
        mark_dropped(clauses, sentence, self.language)
        for clause in clauses:
            tokens, cues = clause.tokens, kinds_of(clause.tokens) | carried
            carried = cues & _HOLD_FOR_LATER_CLAUSES
            is_asked_for = wording.is_requested(tokens, self.language) or (
                may_order and wording.is_bare(tokens, self.language)
            )
            replaced = next((token for token in tokens if token.kind == Kind.REPLACED), None)
            merged = merge_names(tokens, self.index)
            for pair, name in named(pairs_in(merged), merged, self.language):
                said = Statement(*pair, is_asked_for, set(cues), sentence.position, replaced, name)
                said.drops = clause.is_dropped and bool(name) and not cues & _NO_DROPPING
                yield said

            clause.is_listed |= self._is_between_products(sentence)
            may_add = sentence.position >= self.first_product and Kind.OVERRIDE not in cues
            if may_add and not said.drops and wording.names_unknown(clause, self.language):
                yield Statement(cues={Kind.VAGUE}, sentence=sentence.position, name=name)

    def _may_order(self, sentence: Sentence) -> bool:
        """A bare "10 helmets" is an order if the text asks, or has said nothing else so far."""
        if not self.asks and sentence.position > self.plain_opening:
            return False
        parts = sentence.heading, sentence.tokens
        return all(wording.allows_an_order(part, self.language) for part in parts)

    def _is_between_products(self, sentence: Sentence) -> bool:
        is_between = self.first_product < sentence.position < self.last_product
        return is_between and not sentence.is_heading


def _share_each(sentence: list[Statement]) -> list[Statement]:
    """In "ten each of A and B" both get the quantity. Any other "each" is a rate."""
    if not any(Kind.EACH in said.cues for said in sentence):
        return sentence
    counted = [said for said in sentence if said.number and said.number.kind == Kind.NUMBER]
    named = [said for said in sentence if said.product]
    match counted:
        case [shared] if Kind.EACH in shared.cues and not shared.is_stray and len(named) > 1:
            for said in named:
                said.number = shared.number
            return [said for said in sentence if said.product or said is not shared]
    for said in counted:
        said.cues.add(Kind.DOUBT)
    return sentence
