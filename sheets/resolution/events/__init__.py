"""Play as the log records it, in one module for each template of `resolution/log/`."""

# Defining a kind registers it.
from sheets.resolution.events import checks, harm, items, opponents, recovery  # noqa: F401
