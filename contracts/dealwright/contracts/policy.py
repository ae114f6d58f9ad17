"""The tenant's policy: when a person must look, and who."""

from dealwright.contracts.written import Percent, Section


class Policy(Section):
    automatic_discount: Percent = 0
    """The most that leaves without a review in `auto` mode."""
    contact_cap: int = 3
    """The most mails that one address gets within `contact_cap_days` without a review."""
    contact_cap_days: int = 7
    daily_send_cap: int = 1000
    """The most mails in a day (UTC). The rest wait for the next."""
