"""Outside formats in: the HTTP API, forms, files, mail and A2A."""
