"""Why a proposal waits for a person, and who may clear each reason unless the policy says."""

from typing import Literal

Approver = Literal["reviewer", "manager", "admin"]
Clearer = Literal[Approver, "nobody"]

TIERS: tuple[Clearer, ...] = ("reviewer", "manager", "admin", "nobody")
"""Lowest first. What `nobody` may clear is forbidden: the proposal must change."""

CLEARED_BY: dict[str, Clearer] = {
    # The offer
    "discount_over_limit": "reviewer",
    "discount_over_ceiling": "nobody",
    "outside_pricing_band": "manager",
    "band_unchecked": "manager",
    "low_confidence": "reviewer",
    # The account
    "strategic_account": "manager",
    "open_opportunity": "reviewer",
    "restricted_account": "nobody",
    "unverified_account": "reviewer",
    "doubtful_lead": "reviewer",
    "open_objection": "reviewer",
    "contact_cap": "reviewer",
    # The text
    "text_disagrees": "nobody",
    "offer_missing": "reviewer",
    "unknown_link": "manager",
    "forbidden_phrase": "nobody",
    "model_prose": "reviewer",
    "model_failed": "reviewer",
    "model_unconfirmed": "reviewer",
    # The quote
    "quote_not_automatic": "reviewer",
    "total_over_limit": "manager",
    "low_margin": "manager",
    "subject_disagrees": "reviewer",
    "unusual_size": "reviewer",
    "short_stock": "reviewer",
    "stale_prices": "reviewer",
    "price_changed": "reviewer",
    "stock_changed": "reviewer",
    "terms_changed": "reviewer",
    "lines_edited": "reviewer",
    "shipping_unpriced": "reviewer",
    "credit_unchecked": "reviewer",
    "credit_hold": "manager",
    # How the run came to be
    "review_mode": "reviewer",
    "from_file": "reviewer",
    "shadow_run": "reviewer",
    "second_look": "reviewer",
    "possibly_sent": "reviewer",
}
