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
        self.discounts: set[Decimal | None] = set()  # percentages; None for an unclear one

    def take(self, text: list[Statement]) -> None:
        """Applies one text of the thread."""
        clear_before = [item for item in self.items if item.is_clear]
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
        least = min((item.quantity or MAX_QUANTITY for item in self.items), default=0)
        percents: set[Decimal | None] = set()
        for said in text:
            if said.number and said.number.kind == Kind.PERCENT:
                is_clear = not said.doubted and Kind.WORD not in said.cues
                is_asked = Kind.DISCOUNT in said.cues or self.discounts
                percents.add(said.number.value if is_clear and is_asked else None)
            elif (
                said.number
                and said.number.kind == Kind.HEADCOUNT
                and (said.number.value or 0) > least
            ):
                # "2 pairs for our 15 fitters" may well mean 30.
                for item in self.items:
                    item.doubted |= not item.earlier and (item.quantity or 0) < (
                        said.number.value or 0
                    )
        self.discounts = percents or self.discounts
        spoken = [item for item in self.items if not item.earlier]
        if spoken and all(i.is_clear for i in spoken) and not any(i.earlier for i in clear_before):
            # A full restatement leaves out what the buyer no longer wants.
            self.items = [i for i in self.items if not i.earlier or (i.skus and not clear_before)]

    def _product(self, said: Statement, product: Token) -> None:
        is_partial = product.words and not self.index.nouns.intersection(product.words)
        if is_partial and (said.number or any(item.earlier for item in self.items)):
            self._complete(product)
        related = [item for item in self.items if not item.skus.isdisjoint(product.skus)]
        asked = [item for item in related if item.earlier and not item.is_clear]
        if not related and not said.number and not said.doubted:
            asked = [item for item in self._open() if not item.sku and item.quantities]
        corrects = said.cues & {*_CORRECTS, Kind.SETTLE}
        if said.cues & {Kind.DECLINE, Kind.CANCEL} and (asked or related) and not said.number:
            for item in asked or related:
                item.doubted = True
            if len(asked) == 1:
                self.items.remove(asked[0])
        elif len(asked) == 1 and not said.doubted:
            self._narrow(asked[0], product)
            self._count(asked[0], said)
            asked[0].earlier = False
        elif said.number is None:
            self.items.append(Item(product, said))
        elif (
            len(same := [i for i in related if i.sku and i.quantities]) == 1
            and product.sure
            and (len(product.skus) == 1 or corrects or same[0].earlier)
        ):
            self._count(same[0], said)
        else:
            # "Ten white, sorry, ten yellow" takes something back, but not for certain what.
            retracts = said.cues & _CORRECTS and any(i.quantities for i in self.items)
            self.items.append(item := Item(product, said))
            self._count(item, said)
            if retracts:
                self.items[-2].doubted = True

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
        if said.number is None:
            return
        value, unit = said.number.value, said.number.unit
        replaces = (
            item.earlier
            or item.said is not said
            and (
                said.cues & _CORRECTS
                or (Kind.SETTLE in said.cues and said.sentence > item.said.sentence)
            )
        )
        if Kind.ADDITION in said.cues and item.quantity and value and not said.cues & _CORRECTS:
            item.quantities = [item.quantity + value]
        elif replaces:
            item.quantities, item.doubted = [value], False
        else:
            item.quantities.append(value)
        # A box is a quantity only of what is sold by the box, and then "100 pieces" is not.
        pack = stem(unit.text) if unit and unit.kind == Kind.PACK else None
        sold_by = self.index.packed.get(item.sku or "")
        is_by_code = not unit and item.product and not item.product.words
        wrong_unit = pack != sold_by and not is_by_code and item.sku
        item.doubted |= bool(said.doubted or wrong_unit or Kind.CANCEL in said.cues)
        item.said, item.earlier = said, False

    def _number(self, said: Statement, number: Token) -> None:
        """A number on its own answers a question, or goes with a product named before."""
        waiting = [item for item in self._open() if item.product]
        for item in waiting:
            sized = {sku for sku in item.skus if self.index.has(sku, number.text)}
            if not item.sku and sized and not number.unit and len(waiting) == 1:
                return self._narrow(item, Token(Kind.PRODUCT, number.text, skus=sized))
        named = [item for item in self.items if item.product]
        targets = [item for item in waiting if not item.quantity]
        if said.replaced:
            targets = [item for item in named if said.replaced.value in item.quantities]
        elif len(targets) > 1:
            targets = [item for item in targets if number.value in item.quantities]
        elif named and not targets:
            last = named[-1]
            is_near = not last.earlier and last.said.sentence == said.sentence
            changes = said.cues & {*_CORRECTS, Kind.SETTLE, Kind.ADDITION}
            is_due = not last.quantities and said.sentence - last.said.sentence < 3
            if is_due or Kind.SAME in said.cues or (changes and (is_near or len(named) == 1)):
                targets = [last]
        if len(targets) == 1 and Kind.WORD not in said.cues:
            return self._count(targets[0], said)
        return self.items.append(Item(None, said, [number.value]))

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

    def _open(self) -> list[Item]:
        return [item for item in self.items if item.earlier and not item.is_clear]
