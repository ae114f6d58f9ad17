"""The catalogue, and the agents that turn a request into a committed quote."""
