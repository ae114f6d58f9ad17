"""Effects out: mail and webhooks."""
