"""Dealwright as an A2A agent. Only `routes` is imported before the first call."""
