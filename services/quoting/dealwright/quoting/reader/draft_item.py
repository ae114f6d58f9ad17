"""A product and a quantity that the buyer asks for, either of which may still be unclear."""

from dataclasses import dataclass, field
from decimal import Decimal

from dealwright.contracts.requests import MAX_QUANTITY
from dealwright.quoting.reader.lexicon import Kind, stem
from dealwright.quoting.reader.statements import Statement
from dealwright.quoting.reader.tokens import Token


@dataclass(eq=False)
class DraftItem:
    """It becomes an `Item` if it is clear in the end, and otherwise a question."""

    product: Token | None  # None for a number, or a wish, that no product explains
    said: Statement  # the latest about it
    quantities: list[Decimal | None] = field(default_factory=list)  # Two or more conflict.
    doubted: bool = False
    earlier: bool = False  # from an earlier text of the thread, and not yet spoken of in this one
    name: str = ""  # what the buyer last called it

    @property
    def skus(self) -> set[str]:
        """The products that it may be."""
        return self.product.skus if self.product else set()

    @property
    def sku(self) -> str | None:
        is_known = self.product and self.product.sure and len(self.skus) == 1
        return min(self.skus) if is_known else None

    @property
    def quantity(self) -> int | None:
        if len(self.quantities) != 1 or self.doubted:
            return None
        [value] = self.quantities
        return int(value) if value and value <= MAX_QUANTITY and value % 1 == 0 else None

    @property
    def is_clear(self) -> bool:
        return bool(self.sku and self.quantity)

    @property
    def is_unanswered(self) -> bool:
        """The buyer was asked about it, and has yet to speak of it."""
        return self.earlier and not self.is_clear

    @property
    def is_unclear_drop(self) -> bool:
        """The buyer took something back, and we cannot tell what."""
        return self.said.may_drop and not (self.product or self.quantities)

    @property
    def is_reference(self) -> bool:
        return Kind.REFERENCE in self.said.cues

    def may_be(self, skus: set[str]) -> bool:
        return not self.skus.isdisjoint(skus)

    def is_named_by(self, said: Statement) -> bool:
        """By its product and no further word, or by the buyer's words for one that we lack."""
        if (
            said.product
            and said.is_only_a_product
            and self.product
            and self.product.sure
            and self.skus
        ):
            return self.skus <= said.product.skus
        words = set(map(stem, said.name.split()))
        return bool(words) and not self.sku and words <= set(map(stem, self.name.split()))

    def has_quantity_of(self, said: Statement) -> bool:
        if not said.number:
            return True
        is_in_packs = said.number.unit and said.number.unit.kind == Kind.PACK
        return not is_in_packs and self.quantities == [said.number.value]

    def narrow_to(self, product: Token) -> None:
        """After "bump caps", the answer "blue" means blue bump caps and nothing else in blue."""
        if self.product and self.product.sure and self.may_be(product.skus):
            product.skus = product.skus & self.skus
        self.product = product

    def count(self, value: Decimal | None, said: Statement) -> None:
        """A new quantity adds to the old one, replaces it, or else conflicts with it."""
        settles = Kind.SETTLE in said.cues and said.sentence > self.said.sentence
        if Kind.ADDITION in said.cues and not said.corrects and self.quantity and value:
            self.quantities = [self.quantity + value]
        elif self.earlier or said.corrects or settles:
            self.quantities, self.doubted = [value], False
        else:
            self.quantities.append(value)
        self.doubted |= said.doubted
