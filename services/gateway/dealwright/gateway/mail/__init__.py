"""Inbound mail: read by IMAP or posted to the API, classified, and put in its thread."""
