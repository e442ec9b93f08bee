"""Drives real servers on loopback as browsers do. `make bench` runs it."""
