"""The drill: an installation of its own, put through traffic and faults, then checked."""
