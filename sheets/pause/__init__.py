"""Anybody can pause the game, and nobody learns who it was."""
