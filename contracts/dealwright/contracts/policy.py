"""The tenant's policy: when a person must look, and who."""

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from dealwright.contracts.reasons import CLEARED_BY, Approver, Clearer
from dealwright.contracts.written import Domain, Duration, Percent, Section, Words

ANY_CURRENCY = "*"

_Amount = Annotated[Decimal, Field(ge=0, max_digits=18, decimal_places=3)]
_ByCurrency = dict[Annotated[str, StringConstraints(pattern=r"^([A-Z]{3}|\*)$")], _Amount]

Limit = Annotated[
    _ByCurrency,
    BeforeValidator(
        lambda written: written if isinstance(written, dict) else {ANY_CURRENCY: written},
        json_schema_input_type=_Amount | _ByCurrency,
    ),
]
"""An amount in major units, written as `5000` or as `{EUR: 5000, JPY: 800000}`."""

CheckName = Annotated[str, StringConstraints(pattern=r"^check_[a-z0-9_]{1,40}$")]
"""The prefix keeps a check from taking the name of a built-in agent or reason."""
Passage = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Governs:
    """Marks a key with the reasons that depend on it. To change it is as good as to clear them.

    So a manager may change it if they may clear them all. A key without this mark needs an admin.
    """

    def __init__(self, *reasons: str) -> None:
        self.reasons = reasons


ANY_MANAGER = Governs()


class DiscountLimits(Section):
    segments: dict[Words, Percent] = Field(default_factory=dict)
    """For a segment of the playbook, in place of `automatic_discount`."""
    products: dict[Words, Percent] = Field(default_factory=dict)
    """For a product of the playbook. It can only lower the limit."""
    skus: dict[Words, Percent] = Field(default_factory=dict)
    """The same, for a quote that has this SKU."""


class ReviewTimes(Section):
    remind_after: Duration = timedelta(hours=4)
    escalate_after: Duration = timedelta(days=1)
    """When a review that its account's owner has not decided goes to the managers."""
    expire_after: Duration = timedelta(days=7)
    """When an undecided review ends its run. A person can reopen it."""
    approval_lasts: Duration = timedelta(days=3)
    """A mail that has not left by then is gated again."""


class QuotePolicy(Section):
    discount_ceiling: Percent = 2000
    """Nobody may approve more on a quote."""
    minimum_margin: Annotated[Percent, Governs("low_margin")] = 0
    """Of the net amount, over the lines whose cost is known."""
    total_limit: Annotated[Limit | None, Governs("total_over_limit")] = None
    """A larger total is a reason, and so is a currency that is not listed."""
    automatic_total: Annotated[Limit | None, Governs("quote_not_automatic")] = None
    """The largest total that leaves without a review. Without one, every quote is reviewed."""
    unusual_lines: Annotated[int, Governs("unusual_size")] = Field(20, ge=1)
    unusual_units: Annotated[int, Governs("unusual_size")] = Field(1000, ge=1)
    """Over all lines."""
    maximum_price_age: Annotated[Duration | None, Governs("stale_prices")] = None
    """Counted from the import that last confirmed the price."""


class Policy(Section):
    automatic_discount: Annotated[Percent, Governs("discount_over_limit")] = 0
    """The most that leaves without a review in `auto` mode."""
    discount_limits: Annotated[DiscountLimits, Governs("discount_over_limit")] = DiscountLimits()
    authority: dict[Approver, Percent] = Field(default={"reviewer": 1000, "manager": 2000})
    """The most that each role may approve. Nobody may go above the highest."""
    discount_ceiling: Percent | None = None
    """Forbids more than this, whatever the limits and the authority say."""
    minimum_confidence: Annotated[float, Governs("low_confidence")] = Field(0.6, ge=0, le=1)
    cleared_by: dict[str, Clearer] = Field(default_factory=dict)
    """The lowest role that may clear a reason, by its code or its check's name, or `nobody`."""

    restricted_accounts: Annotated[tuple[Words, ...], Governs("restricted_account")] = Field(
        (), max_length=5000
    )
    """CRM ids, names or domains. A parent restricts its whole group."""
    blocked_domains: Annotated[tuple[Domain, ...], ANY_MANAGER] = Field((), max_length=5000)
    """Leads from these domains and their subdomains are disqualified."""
    forbidden_phrases: Annotated[tuple[Words, ...], Governs("forbidden_phrase")] = Field(
        (), max_length=500
    )
    """Matched as whole words, whatever their case, accents and spacing."""
    allowed_link_domains: Annotated[tuple[Domain, ...], Governs("unknown_link")] = Field(
        (), max_length=500
    )
    """A mail may link to these and their subdomains, besides the playbook's booking link."""
    approved_passages: Annotated[tuple[Passage, ...], Governs("text_disagrees", "unknown_link")] = (
        Field((), max_length=200)
    )
    """Words whose figures and links are right as written, such as `99.9% uptime`."""
    review_model_prose: Annotated[bool, Governs("model_prose")] = True
    """Whether a mail that a model wrote waits for a person."""
    # A check that `cleared_by` names cannot be dropped alone: the document would be invalid.
    checks: Annotated[tuple[CheckName, ...], ANY_MANAGER] = Field((), max_length=10)
    """The team's own agents that the gate waits for, each named `check_…`."""

    contact_cap: Annotated[int, Governs("contact_cap")] = Field(3, ge=1, le=1000)
    """The most mails that one address gets within `contact_cap_days` without a review."""
    contact_cap_days: Annotated[int, Governs("contact_cap")] = Field(7, ge=1, le=365)
    daily_send_cap: Annotated[int, ANY_MANAGER] = Field(1000, ge=1, le=1_000_000_000)
    """The most mails in a day (UTC). The rest wait for the next."""

    reviews: Annotated[ReviewTimes, ANY_MANAGER] = ReviewTimes()
    quotes: QuotePolicy = QuotePolicy()

    @property
    def highest_limit(self) -> int:
        """The most that needs no review, in any segment."""
        return max([self.automatic_discount, *self.discount_limits.segments.values()])

    def clearer(self, code: str) -> Clearer:
        """A reason that this release does not know, such as a check's, is not waved through."""
        return self.cleared_by.get(code) or CLEARED_BY.get(code, "manager")

    def discount_limit(
        self, segment: str | None, items: Iterable[str], *, quote: bool = False
    ) -> int:
        """The most that needs no review, for these products or, in a quote, these SKUs."""
        limits = self.discount_limits
        general = limits.segments.get(segment or "", self.automatic_discount)
        lower = limits.skus if quote else limits.products
        return min([general, *(lower.get(name, general) for name in items)])

    def ceiling(self, *, quote: bool = False) -> int:
        """The most that anyone may approve."""
        ceilings = [
            max(self.authority.values(), default=0),
            self.discount_ceiling,
            self.quotes.discount_ceiling if quote else None,
        ]
        return min(each for each in ceilings if each is not None)
