"""Taking play back, and doing it again with the same dice."""
