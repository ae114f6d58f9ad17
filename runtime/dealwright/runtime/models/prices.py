"""What tokens cost."""

import math
from collections.abc import Mapping

from genai_prices import Usage, calc_price

from dealwright.runtime.models.budgets import MICROS
from dealwright.runtime.settings.models import ModelChoice, Price

_SAMPLE = 1000
"""Few enough tokens to stay in a model's lowest price tier, as every call here does."""


def price_of(choice: ModelChoice, own_prices: Mapping[str, Price]) -> Price | None:
    """The built-in list is of the providers' own prices, which another server need not charge."""
    if choice.model in own_prices or choice.base_url:
        return own_prices.get(choice.model)
    usage = Usage(input_tokens=_SAMPLE, output_tokens=_SAMPLE)
    try:
        listed = calc_price(usage, choice.name, provider_id=choice.provider)
    except LookupError:
        return None
    samples = MICROS // _SAMPLE
    return Price(input=listed.input_price * samples, output=listed.output_price * samples)


def cost_micros(price: Price | None, input_tokens: int, output_tokens: int) -> int:
    return math.ceil(input_tokens * price.input + output_tokens * price.output) if price else 0
