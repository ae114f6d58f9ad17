"""The tenant's playbook: what the company sells, and what it offers to whom."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field

from dealwright.contracts.lines import LINES, Traits, TriggerKind
from dealwright.contracts.money import Currency
from dealwright.contracts.renewals import Renewals
from dealwright.contracts.sending_hours import SendingHours
from dealwright.contracts.templates import Template
from dealwright.contracts.written import Percent, Section

NEXT_ACTIONS = ("book a demo", "book a call", "start a trial")
"""Those with a closing sentence of their own."""
_BUILT_IN_TEMPLATES = {name for line in LINES.values() for name in line.templates}

Names = Annotated[
    tuple[str, ...],
    BeforeValidator(
        lambda given: [given] if isinstance(given, str) else given,
        json_schema_input_type=str | list[str],
    ),
]
"""One name, or a list of them."""


class Company(Section):
    name: str = ""
    postal_address: str = ""
    """Goes under every mail, as the law in many countries demands."""
    crm_link: str = Field("", pattern=r"^(https://\S*\{id\}\S*)?$")
    """Links each fact to its CRM record, as in `https://acme.my.salesforce.com/{id}`."""


class Segment(Section):
    employees_below: int | None = Field(None, gt=0)


class PlaybookProduct(Section):
    name: str = Field(min_length=1, max_length=200)
    solves: str = Field(min_length=1, max_length=2000)
    """The needs that it meets, with commas between them. Other words for a need also match."""
    pitch: str = Field("", max_length=2000)
    """What a mail says about it."""


class When(Section):
    """Every condition that is given must hold. Within a list, one is enough."""

    trigger: TriggerKind | None = None
    """A play with one is only for the runs that it starts. One without is only for leads."""
    segment: Names = ()
    industry: Names = ()
    region: Names = ()
    seniority: Names = ()
    tech_stack: Names = ()
    product: Names = ()
    """The lead's message or the account's tickets match it."""
    customer: bool | None = None
    uses: Names = ()
    """The lead's own account has the product."""
    group_uses: Names = ()
    """The account, a parent or a sister company has the product."""
    group_renews_within_days: int | None = Field(None, ge=0)


class Play(Section):
    name: str
    when: When = When()
    add_products: Names = ()
    discount: Percent = 0
    next_action: str = ""
    template: str | None = None


class FollowUps(Section):
    count: int = Field(0, ge=0, le=10)
    """How many follow an answer that gets no reply."""
    days_apart: float = Field(3, gt=0, le=365)


class QuoteDiscount(Section):
    up_to: Percent
    """A buyer who asks for less gets what they asked for."""
    from_units: int = Field(1, ge=1)
    """Counted over all lines."""
    customers_only: bool = False
    """Only for a verified account that the CRM knows as a customer."""
    unasked: bool = False
    """Given in full, whether or not the buyer asks."""


class QuotePlaybook(Section):
    currency: Currency = "USD"
    """Of amounts that are imported without one, and the first choice for a quote."""
    tax: Percent = 0
    """Where the catalogue has no rate."""
    valid_days: int = Field(30, ge=1, le=365)
    discounts: tuple[QuoteDiscount, ...] = ()
    """The best that fits is granted. With none, no request for a discount is."""


class Playbook(Section):
    segments: dict[str, Segment] = Field(default_factory=dict)
    """A lead is in the smallest that its headcount fits."""
    products: tuple[PlaybookProduct, ...] = Field((), max_length=200)
    plays: tuple[Play, ...] = ()
    """The first that fits is taken."""
    next_actions: dict[str, str] = Field(default_factory=dict, max_length=100)
    """The closing sentence for a next action of your own, or in place of a built-in one."""
    templates: dict[str, Template] = Field(default_factory=dict, max_length=100)
    """Mails of your own, or in place of `answer`, `short`, `follow_up` and `renewal`."""
    share: Names = ()
    """The kinds of CRM fact that a mail may mention, and only about the lead's own account."""
    booking_link: str = Field("", pattern=r"^(https?://\S+)?$")
    follow_ups: FollowUps = FollowUps()
    renewals: Renewals = Renewals()
    sending_hours: SendingHours = SendingHours()
    quotes: QuotePlaybook = QuotePlaybook()


def templates_for(line: Traits, written: Iterable[str]) -> list[str]:
    """Another line's built-in mail would be untrue, like thanks for a message never sent."""
    return [*line.templates, *(name for name in written if name not in _BUILT_IN_TEMPLATES)]
