"""Every module here is loaded at start, and adds its commands to `dealwright.cli.app`.

So each imports what is slow (servers, pydantic, httpx) inside the command that needs it.
"""
