"""What the buyer has asked for so far, as statements add to it, correct it and answer questions."""

from dataclasses import dataclass, field
from decimal import Decimal

from dealwright.quoting.reader.index import Index, stem, trait
from dealwright.quoting.reader.lexicon import Kind
from dealwright.quoting.reader.statements import Statement
from dealwright.quoting.reader.tokens import Token

MAX_QUANTITY = 1_000_000
_CORRECTS = {Kind.CORRECTION, Kind.REPLACED}


@dataclass(eq=False)
class Item:
    """A line in the making. With no product, it is a number that nothing explains."""

    product: Token | None
    said: Statement
    quantities: list[Decimal | None] = field(default_factory=list)
    doubted: bool = False
    earlier: bool = False  # from an earlier text of the thread, and not yet spoken of in this one

    @property
    def skus(self) -> set[str]:
        return self.product.skus if self.product else set()

    @property
    def sku(self) -> str | None:
        is_known = self.product and self.product.sure and len(self.skus) == 1
        return min(self.skus) if is_known else None

    @property
    def quantity(self) -> int | None:
        value = self.quantities[0] if len(self.quantities) == 1 and not self.doubted else None
        return int(value) if value and value <= MAX_QUANTITY and value % 1 == 0 else None

    @property
    def is_clear(self) -> bool:
        return bool(self.sku and self.quantity)


class Basket:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.items: list[Item] = []
        self.last: Item | None = None  # the one spoken of last
        self.discounts: set[Decimal | None] = set()  # percentages; None for an unclear one

    def take(self, text: list[Statement]) -> None:
        """Applies one text of the thread."""
        were_clear = [item for item in self.items if item.is_clear]
        for item in self.items:
            item.earlier = True
        for said in text:
            if said.product:
                self._product(said, said.product)
            elif said.number is None:
                self._remark(said)
            elif said.number.kind == Kind.NUMBER:
                self._number(said, said.number)
        self._settle_mentions()
        self._merge_twins()
        self._take_asides(text)
        spoken = [item for item in self.items if not item.earlier]
        if spoken and all(i.is_clear for i in spoken) and not any(i.earlier for i in were_clear):
            # A full restatement leaves out what the buyer no longer wants.
            self.items = [i for i in self.items if not i.earlier or (i.skus and not were_clear)]

    def _take_asides(self, text: list[Statement]) -> None:
        """Percentages and headcounts, which speak of the whole request."""
        percents: set[Decimal | None] = set()
        headcount = Decimal(0)
        for said in text:
            if said.number and said.number.kind == Kind.PERCENT:
                is_clear = not said.doubted and Kind.WORD not in said.cues
                is_asked = Kind.DISCOUNT in said.cues or self.discounts
                percents.add(said.number.value if is_clear and is_asked else None)
            elif said.number and said.number.kind == Kind.HEADCOUNT:
                headcount = max(headcount, said.number.value or Decimal(MAX_QUANTITY))
        self.discounts = percents or self.discounts
        for item in self.items:  # "2 pairs for our 15 fitters" may well mean 30
            item.doubted |= not item.earlier and (item.quantity or headcount) < headcount

    def _product(self, said: Statement, product: Token) -> None:
        is_partial = product.words and not self.index.nouns.intersection(product.words)
        if is_partial and (said.number or self._open()):
            self._complete(product)
        related = [item for item in self.items if not item.skus.isdisjoint(product.skus)]
        counted = [item for item in related if item.sku and item.quantities]
        asked = [item for item in related if item.earlier and not item.is_clear]
        if not related and not said.number and not said.doubted:
            asked = [item for item in self._open() if not item.sku and item.quantities]
        is_exact = len(product.skus) == 1 or said.cues & {*_CORRECTS, Kind.SETTLE}
        if said.cues & {Kind.DECLINE, Kind.CANCEL} and related and not said.number:
            if len(asked) == 1 and asked[0].skus <= product.skus:
                self.items.remove(asked[0])
            for item in counted:
                item.doubted = True
        elif said.number and product.sure and is_exact and len(counted) == 1:
            self._count(counted[0], said)
        elif len(asked) == 1 and not said.doubted:
            self._narrow(asked[0], product)
            self._count(asked[0], said)
        else:
            if said.cues & _CORRECTS and self.last and not related:
                self.last.doubted = True  # "ten white, sorry, ten yellow": instead, or as well?
            self.items.append(item := Item(product, said))
            self._count(item, said)

    def _complete(self, product: Token) -> None:
        """Reads "and 5 in yellow", or the answer "class 3", as said of the product before."""
        traits = {trait(word) for word in product.words} - {None}
        if any(not item.skus.isdisjoint(product.skus) for item in self._open()):
            return
        before = self.items[-1].product if self.items else None
        if before and before.words and traits:
            product.words += [word for word in before.words if trait(word) not in traits]
            product.skus = self.index.fitting(product.words)
        else:
            product.sure &= len(product.words) > 1

    def _narrow(self, item: Item, product: Token) -> None:
        if item.product and item.product.sure and item.skus & product.skus:
            product.skus = product.skus & item.skus
        item.product = product

    def _count(self, item: Item, said: Statement) -> None:
        if said.number:
            value = said.number.value
            settles = Kind.SETTLE in said.cues and said.sentence > item.said.sentence
            corrects = said.cues & _CORRECTS
            if Kind.ADDITION in said.cues and item.quantity and value and not corrects:
                item.quantities = [item.quantity + value]
            elif item.earlier or corrects or settles:
                item.quantities, item.doubted = [value], False
            else:
                item.quantities.append(value)
            item.doubted |= said.doubted or not self._is_sold_by(item, said.number.unit)
        item.said, item.earlier, self.last = said, False, item

    def _is_sold_by(self, item: Item, unit: Token | None) -> bool:
        """Boxes count only what is sold by the box, and "100 masks" is then not 100 boxes."""
        if unit and unit.kind == Kind.PACK:
            return all(self.index.packed.get(sku) == stem(unit.text) for sku in item.skus)
        is_by_code = not unit and item.product and not item.product.words
        return bool(is_by_code) or self.index.packed.keys().isdisjoint(item.skus)

    def _number(self, said: Statement, number: Token) -> None:
        """A number on its own answers a question, or goes with a product named before."""
        waiting = [item for item in self._open() if item.product]
        if len(waiting) == 1 and not waiting[0].sku and not number.unit and not said.doubted:
            sized = waiting[0].skus & self.index.having([number.text])
            if sized:
                self._narrow(waiting[0], Token(Kind.PRODUCT, number.text, skus=sized))
                return
        named = [item for item in self.items if item.product]
        targets = [item for item in waiting if not item.quantity]
        if said.replaced:
            targets = [item for item in named if said.replaced.value in item.quantities]
        elif len(targets) > 1:
            targets = [item for item in targets if number.value in item.quantities]
        elif not targets and (last := self.last) in named and last:
            is_near = not last.earlier and last.said.sentence == said.sentence
            changes = said.cues & {*_CORRECTS, Kind.SETTLE, Kind.ADDITION}
            is_due = not last.quantities and said.sentence - last.said.sentence < 3
            if is_due or Kind.SAME in said.cues or (changes and (is_near or len(named) == 1)):
                targets = [last]
        if len(targets) == 1 and Kind.WORD not in said.cues:
            self._count(targets[0], said)
        else:
            self.items.append(Item(None, said, [number.value]))

    def _remark(self, said: Statement) -> None:
        """A clause with neither product nor number: "yes", "both", "cancel that", "a few"."""
        waiting = self._open()
        if said.cues & {Kind.CANCEL, Kind.DECLINE} and len(waiting) + (None in self.discounts) == 1:
            self.items = [item for item in self.items if item not in waiting]
            self.discounts.discard(None)
        elif Kind.CANCEL in said.cues and self.items:
            self.items[-1].doubted = True
        elif Kind.VAGUE in said.cues or (Kind.SAME in said.cues and self.items):
            self.items.append(Item(None, said))
        elif len(waiting) == 1 and (product := waiting[0].product) and not said.doubted:
            product.sure |= Kind.ASSENT in said.cues and len(product.skus) == 1
            if Kind.BOTH in said.cues and len(waiting[0].quantities) > 1:
                waiting[0].quantities = [sum(filter(None, waiting[0].quantities), Decimal(0))]

    def _settle_mentions(self) -> None:
        """A product without a quantity is no line if it is declined, or speaks of another line."""
        counted = [item for item in self.items if item.quantities]
        for item in [i for i in self.items if not i.quantities and i.product and not i.earlier]:
            words = item.product.words if item.product else []
            related = [other for other in counted if not other.skus.isdisjoint(item.skus)]
            wants_more = item.said.cues & {Kind.VAGUE, Kind.ADDITION, Kind.SAME}
            is_prose = len(words) == 1 and words[0] not in self.index.nouns and not trait(words[0])
            for other in related:
                other.doubted |= Kind.NEGATION in item.said.cues
            if (related and not wants_more) or is_prose or Kind.DECLINE in item.said.cues:
                self.items.remove(item)

    def _merge_twins(self) -> None:
        """Two lines that turn out to be one product are two quantities for it."""
        first: dict[str, Item] = {}
        for item in list(self.items):
            if item.sku and (twin := first.setdefault(item.sku, item)) is not item:
                twin.quantities += item.quantities
                twin.doubted |= item.doubted or not item.quantities
                self.items.remove(item)

    def _open(self) -> list[Item]:
        return [item for item in self.items if item.earlier and not item.is_clear]
