"""Versioned events and commands, and the pure fold from events to a run. No I/O."""
