class CannotStart(Exception):
    """The message is for the operator: what is in the way, and what to do about it."""
