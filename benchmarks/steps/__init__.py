"""Six durable steps of about 1 KB each, with empty bodies: what the machinery alone costs."""

import secrets

STEPS = 6
TENANTS = 6
PAYLOAD = secrets.token_hex(500)
SUPPORT = ("dispatcher", "notifier")
