"""Scenes: the present one, which everybody sees, and those that a GM has prepared."""
