"""Play as the log records it, in one module for each template that draws it."""

# Defining a kind registers it.
from sheets.resolution.events import checks, fates, harm, items, opponents, recovery  # noqa: F401
