"""What the buyer has asked for so far, as statements add to it, correct it and answer questions."""

from decimal import Decimal

from dealwright.quoting.reader import tidying
from dealwright.quoting.reader.draft_item import DraftItem
from dealwright.quoting.reader.index import Index
from dealwright.quoting.reader.lexicon import Kind, normalise, stem, trait
from dealwright.quoting.reader.statements import Statement
from dealwright.quoting.reader.tokens import Token

_SENTENCES_TO_QUANTITY = 2  # how far a product's quantity may come after its name


class Basket:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.items: list[DraftItem] = []
        self.last: DraftItem | None = None  # the one spoken of last
        self.discounts: set[Decimal | None] = set()  # percentages; None for an unclear one

    def take(self, text: list[Statement]) -> None:
        """Applies one text of the thread."""
        before = list(self.items)
        were_clear = [item for item in before if item.is_clear]
        for item in self.items:
            item.earlier = True
        for said in text:
            if said.drops:
                self._drop(said.drops, said.is_hedged)
            elif said.drops is not None:
                self._ignore(said)
            elif said.may_drop:
                self._ask_about(said)
            elif said.product:
                self._take_product(said, said.product)
            elif not said.number:
                self._take_remark(said)
            elif said.number.kind == Kind.NUMBER:
                self._take_number(said, said.number)
        self._take_discounts(text)
        tidying.drop_mere_mentions(self.items)
        tidying.merge_same_products(self.items)
        tidying.doubt_what_may_be_per_head(self.items, text)
        tidying.doubt_what_may_be_shifted(self.items)
        tidying.doubt_what_is_unsettled(self.items, text)
        tidying.drop_answered_references(self.items, before, text)
        tidying.drop_lapsed_questions(self.items, were_clear)

    @property
    def _unanswered(self) -> list[DraftItem]:
        return [item for item in self.items if item.is_unanswered]

    # A sentence that may take something back.

    def _drop(self, things: list[Statement], is_hedged: bool) -> None:
        """Each thing must be the whole of one item: "cancel 5 caps" of 20 is not."""
        things = [said for said in things if not self._was_never_asked_for(said)]
        named = [_only([i for i in self.items if i.is_named_by(said)]) for said in things]
        are_whole = all(i and i.has_quantity_of(s) for i, s in zip(named, things, strict=True))
        if is_hedged or not are_whole:
            self.last = None
            for said in things:
                said.cues.add(Kind.CANCEL)  # The one verb is about each of them.
                self._ask_about(said)
            return
        if any(item and item.sku for item in named):  # It answers "which line shall go?"
            named += [item for item in self._unanswered if item.is_unclear_drop]
        self.items = [item for item in self.items if item not in named]
        self.last = None

    def _was_never_asked_for(self, said: Statement) -> bool:
        """Nor was anything like it: "cancel CAP-ORG" may be a slip for CAP-BLU."""
        if not (said.product and said.is_only_a_product):
            return False
        alike = said.product.skus | self.index.family(normalise(min(said.product.skus)))
        return not any(item.may_be(alike) for item in self.items)

    def _ignore(self, said: Statement) -> None:
        """Only what we asked about goes, and never a line with a known product and a quantity."""
        asked = self._unanswered
        if len(asked) + (None in self.discounts) > 1 or not all(i.earlier for i in self.items):
            asked = [item for item in asked if not item.name]
        asked = [item for item in asked if not (item.sku and item.quantities)]
        if not asked and None not in self.discounts:
            self.items.append(DraftItem(None, said))
        self.items = [item for item in self.items if item not in asked]
        self.discounts.discard(None)

    def _ask_about(self, said: Statement) -> None:
        """Nothing goes. Each product that is named gets a question, as does a drop without one."""
        self.last = None
        product, number = said.product, said.number
        related = [item for item in self.items if product and item.may_be(product.skus)]
        for item in related:
            item.doubted, item.earlier = True, False
        if not product and Kind.CANCEL in said.cues:
            self.items.append(DraftItem(None, said))
        elif (product or number) and not related:
            quantities = [number.value] if number else []
            self.items.append(DraftItem(product, said, quantities, doubted=True, name=said.name))

    # A statement that names a product.

    def _take_product(self, said: Statement, product: Token) -> None:
        """The product is counted again, the answer to a question, or a new item."""
        if self._is_partial_name(said, product):
            self._complete_name(said, product)
        related = [item for item in self.items if item.may_be(product.skus)]
        counted = _only([item for item in related if item.sku and item.quantities])
        if counted and _counts_again(said, product):
            self._update(counted, said)
        elif answered := self._answered_by(said, related):
            answered.narrow_to(product)
            self._update(answered, said)
        else:
            if said.corrects and self.last and not related:
                self.last.doubted = True  # "ten white, sorry, ten yellow": instead, or as well?
            self.items.append(new := DraftItem(product, said))
            self._update(new, said)

    def _is_partial_name(self, said: Statement, product: Token) -> bool:
        """A name without a noun, as in "and 5 in yellow", that fits no open question as it is."""
        if not (product.words and product.sure) or self.index.nouns.intersection(product.words):
            return False
        if any(item.may_be(product.skus) for item in self._unanswered):
            return False
        return bool(said.number or self._unanswered)

    def _complete_name(self, said: Statement, product: Token) -> None:
        """Borrows the rest from the product before: "white helmets, and 5 in yellow"."""
        traits = {trait(word) for word in product.words} - {None}
        before = self.items[-1].product if self.items else None
        if before and before.words and traits:
            product.words += [word for word in before.words if trait(word) not in traits]
            product.skus = self.index.fitting(product.words)
            if not (named := self.items[-1]).earlier:
                product.sure = before.sure
                said.is_asked_for &= named.said.is_asked_for and not named.said.doubted
        elif len(product.words) == 1:
            product.sure = False

    def _answered_by(self, said: Statement, related: list[DraftItem]) -> DraftItem | None:
        if said.doubted:
            return None
        if related or said.number:
            return _only([item for item in related if item.is_unanswered])
        # Another product, without a quantity, stands in for the one that we could not find.
        return _only([item for item in self._unanswered if item.quantities and not item.sku])

    # A number on its own.

    def _take_number(self, said: Statement, number: Token) -> None:
        """The number is a size that we asked for, an item's quantity, or unexplained."""
        asked = _only([item for item in self._unanswered if item.product])
        if asked and not said.doubted and (sized := self._in_size(asked, number)):
            asked.narrow_to(Token(Kind.PRODUCT, number.text, skus=sized))
        elif not said.is_stray and (counted := self._counted_by(said, number)):
            self._update(counted, said)
        else:
            if said.corrects and self.last:
                self.last.doubted = True  # The number may be meant to replace its quantity.
            self.items.append(DraftItem(None, said, [number.value], name=said.name))

    def _in_size(self, item: DraftItem, number: Token) -> set[str]:
        """Those of an ambiguous item's products that the answer "34" picks."""
        if item.sku or number.unit:
            return set()
        return item.skus & self.index.with_word(number.text)

    def _counted_by(self, said: Statement, number: Token) -> DraftItem | None:
        named = [item for item in self.items if item.product]
        if said.replaced:  # "not 20 but 12"
            return _only([item for item in named if said.replaced.value in item.quantities])
        if asked := [item for item in named if item.is_unanswered and not item.quantity]:
            return _only(asked) or _only([i for i in asked if number.value in i.quantities])
        if self.last and self.last in named and _refers_back(said, self.last, named):
            return self.last
        return None

    # A clause with neither product nor number.

    def _take_remark(self, said: Statement) -> None:
        """Such as "a few", "yes" or "both"."""
        if said.cues & {Kind.VAGUE, Kind.REFERENCE} or (Kind.SAME in said.cues and self.items):
            self.items.append(DraftItem(None, said, name=said.name))
        elif (asked := _only(self._unanswered)) and asked.product and not said.doubted:
            if Kind.ASSENT in said.cues and len(asked.skus) == 1:
                asked.product.sure = True
            if Kind.BOTH in said.cues and len(asked.quantities) > 1:
                asked.quantities = [sum(filter(None, asked.quantities), Decimal(0))]

    # Quantities and discounts.

    def _update(self, item: DraftItem, said: Statement) -> None:
        if said.number:
            item.count(said.number.value, said)
            item.doubted |= not self._is_sold_by(item, said.number.unit)
        item.said, item.earlier = said, False
        item.name = said.name if said.product else item.name
        self.last = item

    def _is_sold_by(self, item: DraftItem, unit: Token | None) -> bool:
        """Boxes count only what is sold by the box, and "100 masks" is then not 100 boxes."""
        if unit and unit.kind == Kind.PACK:
            return all(self.index.packed.get(sku) == stem(unit.text) for sku in item.skus)
        is_by_code = not unit and item.product and not item.product.words
        return bool(is_by_code) or self.index.packed.keys().isdisjoint(item.skus)

    def _take_discounts(self, text: list[Statement]) -> None:
        """A text's percentages replace those of earlier texts."""
        percents: set[Decimal | None] = set()
        for said in text:
            if said.number and said.number.kind == Kind.PERCENT:
                is_discount = Kind.DISCOUNT in said.cues or self.discounts
                is_clear = is_discount and not (said.doubted or said.is_stray)
                percents.add(said.number.value if is_clear else None)
        self.discounts = percents or self.discounts


def _counts_again(said: Statement, product: Token) -> bool:
    """A loose name will do only in a correction: "make the caps 35"."""
    is_exact = len(product.skus) == 1
    return bool(said.number) and product.sure and (is_exact or said.revises)


def _refers_back(said: Statement, last: DraftItem, named: list[DraftItem]) -> bool:
    """Whether a number on its own is about the item that was spoken of last."""
    distance = said.sentence - last.said.sentence
    if Kind.SAME in said.cues or (not last.quantities and distance <= _SENTENCES_TO_QUANTITY):
        return True
    changes_a_quantity = said.revises or Kind.ADDITION in said.cues
    in_same_sentence = distance == 0 and not last.earlier
    return changes_a_quantity and (in_same_sentence or len(named) == 1)


def _only(items: list[DraftItem]) -> DraftItem | None:
    """The reader never picks one of several."""
    return items[0] if len(items) == 1 else None
