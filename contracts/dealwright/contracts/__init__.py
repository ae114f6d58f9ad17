"""Versioned events and commands, and the pure fold from events to a run. No I/O."""

from importlib import import_module
from pkgutil import iter_modules

# Whoever reads the log must know every event, so importing one contract registers them all.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
