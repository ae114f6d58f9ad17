"""What tokens cost."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from genai_prices import Usage, calc_price

from dealwright.runtime.settings.models import ModelChoice, TokenPrice

_SAMPLE = 1000
"""Few enough tokens to stay in a model's lowest price tier, as every call here does."""


class Tokens(NamedTuple):
    input: int
    """Those read from the cache and written to it included."""
    output: int
    """Reasoning included."""
    cache_read: int = 0
    cache_write: int = 0


def price_of(choice: ModelChoice, own_prices: Mapping[str, TokenPrice]) -> TokenPrice | None:
    """The built-in list is of the providers' own prices, which another server need not charge."""
    if choice.model in own_prices or choice.base_url:
        return own_prices.get(choice.model)
    try:
        return TokenPrice(
            input=_listed(choice, Usage(input_tokens=_SAMPLE)),
            output=_listed(choice, Usage(output_tokens=_SAMPLE)),
            cache_read=_listed(choice, Usage(input_tokens=_SAMPLE, cache_read_tokens=_SAMPLE)),
            cache_write=_listed(choice, Usage(input_tokens=_SAMPLE, cache_write_tokens=_SAMPLE)),
        )
    except LookupError:
        return None


def cost_micros(price: TokenPrice | None, tokens: Tokens) -> int:
    if price is None:
        return 0
    uncached = tokens.input - tokens.cache_read - tokens.cache_write
    return math.ceil(
        uncached * price.input
        + tokens.cache_read * (price.input if price.cache_read is None else price.cache_read)
        + tokens.cache_write * max(price.input, price.cache_write or 0)
        + tokens.output * price.output
    )


def _listed(choice: ModelChoice, sample: Usage) -> Decimal:
    tier = {"service_tier": choice.options.get("service_tier", "default")}
    listed = calc_price(sample, choice.name, provider_id=choice.provider, price_context=tier)
    return listed.total_price * (1_000_000 // _SAMPLE)
