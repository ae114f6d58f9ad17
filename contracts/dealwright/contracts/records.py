"""Reference records: what a CRM or a price list says, on its way to the graph or the catalogue.

A record states only the fields that its source had. A field that is left out keeps its stored
value; one that is given as null or empty is cleared. `properties` are merged key by key.

A record is the same as a stored one when their `id`s are equal. Where either has no id, the
natural key in the class's docstring decides. Links may point at records that have yet to arrive.
"""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    StringConstraints,
    model_serializer,
    model_validator,
)

from dealwright.contracts.commands import Command

MAX_BATCH_RECORDS = 500

_NO_NUL = r"^[^\x00]*$"  # PostgreSQL stores none.
Name = Annotated[str, StringConstraints(min_length=1, max_length=500, pattern=_NO_NUL)]
Text = Annotated[str, StringConstraints(max_length=65_536, pattern=_NO_NUL)]
Domain = Annotated[
    str, StringConstraints(to_lower=True, max_length=253, pattern=r"^[^\s\x00@/]+\.[^\s\x00@/]+$")
]
Email = Annotated[
    str, StringConstraints(to_lower=True, max_length=254, pattern=r"^[^\s\x00@]+@[^\s\x00@]+$")
]
Currency = Annotated[str, StringConstraints(to_upper=True, pattern=r"^[A-Za-z]{3}$")]
# In major units (4.90), since the currency, and so its exponent, may be the tenant's to supply.
SignedAmount = Annotated[Decimal, Field(gt=-(10**15), lt=10**15, decimal_places=6)]
Amount = Annotated[Decimal, Field(ge=0, lt=10**15, decimal_places=6)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
BasisPoints = Annotated[int, Field(ge=0, le=10_000)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Identified(_Frozen):
    identified_by: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="after")
    def _can_be_told_apart(self) -> Self:
        if self.identified_by and not any(getattr(self, name) for name in self.identified_by):
            raise ValueError(f"needs one of: {', '.join(self.identified_by)}")
        return self


class AccountLink(_Identified):
    """Points at an account by id, or else by domain, or else by name."""

    identified_by = ("id", "domain", "name")
    id: Name | None = None
    domain: Domain | None = None
    name: Name | None = None


class PersonLink(_Identified):
    """Points at a user or a contact by id, or else by address, or else by name."""

    identified_by = ("id", "email", "name")
    id: Name | None = None
    email: Email | None = None
    name: Name | None = None


class ProductLink(_Identified):
    """Points at a product by SKU, or else by id, or else by name."""

    identified_by = ("sku", "id", "name")
    sku: Name | None = None
    id: Name | None = None
    name: Name | None = None


class Source(_Frozen):
    file: Name
    line: Count


class Record(_Identified):
    id: Name | None = Field(default=None, description="The record's id in the system it came from.")
    properties: dict[Name, Text] = Field(default_factory=dict, max_length=1000)
    source: Source | None = None

    @model_serializer(mode="wrap")
    def _only_what_was_stated(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        stated = self.model_fields_set | {"kind"}
        return {name: value for name, value in serialize(self).items() if name in stated}


class Account(Record):
    """A company. Natural key: its first domain together with its name, or whichever is given."""

    identified_by = ("id", "name", "domains")
    kind: Literal["account"] = "account"
    name: Name | None = None
    domains: tuple[Domain, ...] = ()
    parent: AccountLink | None = None
    owner: PersonLink | None = None
    tier: Name | None = None
    type: Name | None = Field(default=None, description="As the CRM words it: Customer - Direct.")
    industry: Name | None = None
    employees: Count | None = None
    country: Name | None = None
    technologies: tuple[Name, ...] = ()
    description: Text | None = None


class User(Record):
    """A colleague who can own accounts and deals. Natural key: email, or else name."""

    identified_by = ("id", "email", "name")
    kind: Literal["user"] = "user"
    name: Name | None = None
    email: Email | None = None
    title: Name | None = None
    active: bool | None = None


class Contact(Record):
    """A person at an account. Natural key: email, or else name and account."""

    identified_by = ("id", "email", "name")
    kind: Literal["contact"] = "contact"
    name: Name | None = None
    email: Email | None = None
    other_emails: tuple[Email, ...] = ()
    title: Name | None = None
    phone: Name | None = None
    account: AccountLink | None = None
    owner: PersonLink | None = None
    description: Text | None = None


class Deal(Record):
    """An opportunity. Natural key: name and account."""

    identified_by = ("id", "name")
    kind: Literal["deal"] = "deal"
    name: Name | None = None
    account: AccountLink | None = None
    contact: PersonLink | None = None
    owner: PersonLink | None = None
    stage: Name | None = None
    state: Literal["open", "won", "lost"] | None = None
    amount: SignedAmount | None = None
    currency: Currency | None = None
    closes_on: date | None = None
    renews_on: date | None = Field(default=None, description="Renewal, or the contract's end.")
    products: tuple[Name, ...] = ()
    description: Text | None = None


class Ticket(Record):
    """A support case. Natural key: number, or else subject, account and opening day."""

    identified_by = ("id", "number", "subject")
    kind: Literal["ticket"] = "ticket"
    number: Name | None = None
    subject: Name | None = None
    description: Text | None = None
    status: Name | None = None
    state: Literal["open", "closed"] | None = None
    priority: Name | None = None
    account: AccountLink | None = None
    contact: PersonLink | None = None
    opened_on: date | None = None


class Note(Record):
    """Free text about an account, a contact or a deal. Natural key: its text and its links."""

    identified_by = ("text",)
    kind: Literal["note"] = "note"
    title: Name | None = None
    text: Text
    account: AccountLink | None = None
    contact: PersonLink | None = None
    deal_id: Name | None = None
    written_on: date | None = None


class Product(Record):
    """Always keyed by SKU; its id only serves links. Prices and stock are records of their own."""

    kind: Literal["product"] = "product"
    sku: Name
    name: Name | None = None
    aliases: tuple[Name, ...] = ()
    description: Text | None = None
    category: Name | None = None
    unit: Name | None = None
    cost: Amount | None = None
    currency: Currency | None = Field(default=None, description="Of the cost.")
    tax_rate_bps: BasisPoints | None = None
    tax_code: Name | None = None
    weight_kg: Amount | None = None
    active: bool | None = Field(default=None, description="False withdraws it now.")
    withdrawn_on: date | None = None


class Price(Record):
    """Always keyed by product, account (none: the list price), currency and minimum quantity."""

    kind: Literal["price"] = "price"
    product: ProductLink
    account: AccountLink | None = None
    min_quantity: Annotated[int, Field(ge=1, lt=2**31)] = 1
    unit_price: Annotated[Amount, Field(gt=0)] | None = Field(description="Null removes the price.")
    currency: Currency | None = None
    valid_from: date | None = None
    valid_until: date | None = None


class Stock(Record):
    """Always keyed by product and location. An oversold product has a negative quantity."""

    kind: Literal["stock"] = "stock"
    product: ProductLink
    location: Name | None = None
    quantity: Annotated[int, Field(gt=-(2**31), lt=2**31)]


class TaxRate(Record):
    """Always keyed by a product's tax code and the buyer's country; none stands for any."""

    kind: Literal["tax_rate"] = "tax_rate"
    tax_code: Name | None = None
    country: Name | None = None
    rate_bps: BasisPoints


class CreditLimit(Record):
    """Always keyed by account."""

    kind: Literal["credit_limit"] = "credit_limit"
    account: AccountLink
    limit: Amount | None = None
    balance: SignedAmount | None = Field(default=None, description="What the account owes now.")
    currency: Currency | None = None
    on_hold: bool | None = None


class ShippingRule(Record):
    """Always keyed by the buyer's country; none stands for any."""

    kind: Literal["shipping_rule"] = "shipping_rule"
    country: Name | None = None
    allowed: bool | None = Field(default=None, description="False: nothing is shipped there.")
    fee: Amount | None = None
    free_from: Amount | None = Field(default=None, description="The net total that waives the fee.")
    currency: Currency | None = None
    days: Count | None = None


class OptOut(Record):
    """An address that must get no mail. It goes to the suppression list, and is never undone."""

    kind: Literal["opt_out"] = "opt_out"
    email: Email


GraphRecord = Account | User | Contact | Deal | Ticket | Note
CatalogueRecord = Product | Price | Stock | TaxRate | CreditLimit | ShippingRule
AnyRecord = Annotated[GraphRecord | CatalogueRecord | OptOut, Field(discriminator="kind")]


class RecordResult(_Frozen):
    """`unchanged` ignores `source`: the same values on another line or in another file."""

    outcome: Literal["created", "updated", "unchanged", "refused"]
    cause: str | None = None


class RecordsStored(_Frozen):
    """One result for each record, in their order."""

    results: tuple[RecordResult, ...]


class StoreGraphRecords(Command[RecordsStored]):
    """Asks research to store records in their order; a dry run answers alike and keeps nothing."""

    NAME = "graph.store.v1"
    ROLE = "manager"

    records: tuple[Annotated[GraphRecord, Field(discriminator="kind")], ...]
    dry_run: bool = False


class StoreCatalogueRecords(Command[RecordsStored]):
    """Asks quoting to store records in their order; a dry run answers alike and keeps nothing."""

    NAME = "catalogue.store.v1"
    ROLE = "manager"

    records: tuple[Annotated[CatalogueRecord, Field(discriminator="kind")], ...]
    dry_run: bool = False
