"""The game as pure functions: no Django, no I/O, and dice only from the source passed in."""
