"""The playbook's section on quotes."""

from pydantic import Field

from dealwright.contracts.money import Currency
from dealwright.contracts.written import Percent, Section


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
