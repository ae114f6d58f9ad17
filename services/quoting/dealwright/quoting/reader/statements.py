"""What a text says, one product or number at a time, and how far each can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from dealwright.quoting.reader import dropping, wording
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Kind, Language
from dealwright.quoting.reader.names import merge_names
from dealwright.quoting.reader.own_words import named
from dealwright.quoting.reader.pairing import pairs_in
from dealwright.quoting.reader.sentences import HOLD_FOR_LIST, Sentence, clauses_of, sentences_of
from dealwright.quoting.reader.tokens import Token, kinds_of

_HOLD_FOR_LATER_CLAUSES = {Kind.DOUBT, Kind.CORRECTION, Kind.OVERRIDE}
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
    drops: "list[Statement] | None" = None  # what a plain drop names; "ignore it" names nothing
    may_drop: bool = False  # Its sentence has a word such as "cancel".
    is_hedged: bool = False  # The drop may depend on something.

    @property
    def doubted(self) -> bool:
        if self.may_drop or self.cues & _DOUBTS:
            return True
        if self.product and not self.product.sure:
            return False  # It gets its own question, whose answer shows that it is wanted.
        return bool(self.number) and not self.is_asked_for

    @property
    def is_about_an_item(self) -> bool:
        return bool(self.product or self.number or self.may_drop or Kind.VAGUE in self.cues)

    @property
    def is_only_a_product(self) -> bool:
        """One that we sell, and with no further word, as "the caps' logo" has."""
        product = self.product
        return bool(product and product.sure and product.skus and self.name == product.text)

    @property
    def corrects(self) -> bool:
        return bool(self.cues & {Kind.CORRECTION, Kind.REPLACED})

    @property
    def revises(self) -> bool:
        """By a correction, or by "this time"."""
        return self.corrects or Kind.SETTLE in self.cues


def statements(lines: list[list[Token]], index: Index, language: Language) -> list[Statement]:
    text = _Text(lines, index, language)
    said = [said for each in text.sentences for said in _share_each(text.said_in(each))]
    marks = {kind for each in text.sentences for kind in wording.marks(each.tokens, language)}
    return [*said, Statement(cues=marks)] if marks else said


class _Text:
    """One text of the thread, with what its sentences need to know of each other."""

    def __init__(self, lines: list[list[Token]], index: Index, language: Language) -> None:
        self.index, self.language = index, language
        self.sentences = sentences_of(lines)
        self.asks = any(wording.asks(line, language) for line in lines)
        self.is_hedged = dropping.is_hedged(lines, language)
        plain = takewhile(lambda each: wording.is_plain(each.tokens, language), self.sentences)
        self.plain_opening = len(list(plain))  # in sentences
        naming = [each.position for each in self.sentences if any(t.skus for t in each.tokens)]
        self.first_product = min(naming, default=len(self.sentences))
        self.last_product = max(naming, default=0)

    def said_in(self, sentence: Sentence) -> list[Statement]:
        """A plain drop is one statement, so that it is obeyed in whole or not at all."""
        said = list(self._in_clauses(sentence))
        if wording.refers(sentence.tokens, self.language):
            return [*said, Statement(cues={Kind.REFERENCE})]
        if Kind.OVERRIDE in sentence.cues or not dropping.has_drop_word(sentence):
            return said
        drop = dropping.without_reason(sentence, self.language)
        if self._follows_an_order(sentence):
            drop = replace(drop, heading=[])
        if dropping.is_ignore_it(drop, self.language) and not self.is_hedged:
            return [Statement(drops=[], may_drop=True)]
        if not dropping.is_plain_drop(drop, self.language):
            return said
        things = [s for s in self._in_clauses(drop) if s.may_drop]
        things = [s for s in things if s.name or s.product or s.number]
        unknown = {token.text for token in drop.tokens if token.kind == Kind.WORD}
        if things and unknown <= {word for thing in things for word in thing.name.split()}:
            return [Statement(drops=things, may_drop=True, is_hedged=self.is_hedged)]
        return [] if sentence.is_heading and not self.is_hedged else said

    def _in_clauses(self, sentence: Sentence) -> Iterator[Statement]:
        may_drop = dropping.has_drop_word(sentence)
        may_order = self._may_order(sentence)
        carried = sentence.cues
        for clause in clauses_of(sentence.tokens, self.language):
            tokens, cues = clause.tokens, kinds_of(clause.tokens) | carried
            carried = cues & _HOLD_FOR_LATER_CLAUSES
            is_asked_for = wording.is_requested(tokens, self.language) or (
                may_order and wording.is_bare(tokens, self.language)
            )
            replaced = next((token for token in tokens if token.kind == Kind.REPLACED), None)
            merged = merge_names(tokens, self.index)
            for pair, name in named(pairs_in(merged), merged, self.language):
                said = Statement(*pair, is_asked_for, set(cues), sentence.position, replaced, name)
                said.may_drop = may_drop
                yield said

            clause.is_listed |= self._is_between_products(sentence)
            may_add = sentence.position >= self.first_product and Kind.OVERRIDE not in cues
            if may_add and Kind.CANCEL not in cues and wording.names_unknown(clause, self.language):
                yield Statement(cues={Kind.VAGUE}, sentence=sentence.position, name=name)

    def _may_order(self, sentence: Sentence) -> bool:
        """A bare "10 helmets" is an order if the text asks, or has said nothing else so far."""
        if not self.asks and sentence.position > self.plain_opening:
            return False
        parts = sentence.heading, sentence.tokens
        return all(wording.allows_an_order(part, self.language) for part in parts)

    def _follows_an_order(self, sentence: Sentence) -> bool:
        """Prose below "Please quote:" and its list is no longer under that heading."""
        is_bullet = sentence.tokens[0].text in ("-", "*")
        if is_bullet or self.sentences[sentence.position - 1].is_heading:
            return False
        is_open = HOLD_FOR_LIST.isdisjoint(kinds_of(sentence.heading))
        return is_open and wording.asks(sentence.heading, self.language)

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
