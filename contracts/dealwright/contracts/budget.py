"""What a run has spent on models and tools."""

from dealwright.contracts.values import Value


class Spend(Value):
    calls: int = 0
    tokens: int = 0
    tool_calls: int = 0
    cost_micros: int = 0
    """In millionths of a US dollar."""
