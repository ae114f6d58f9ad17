"""The strategist and writer agents."""
