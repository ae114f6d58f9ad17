"""The `dealwright` command, a client of the public API."""
