"""The real lead line by rules, from an HTTP request to a mail at an SMTP server."""
