"""Boards from and to JSON Canvas 1.0, the format of Obsidian's `.canvas` files."""
