"""Readers for the character files of other tools."""
