"""The pages that a customer reaches from a mail. A signed link is all that they need."""
