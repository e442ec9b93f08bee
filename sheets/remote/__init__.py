"""What helps a group that is not in one room: signals, and dice to watch."""
