"""What other programs write, turned into the Markdown that the journal reads."""
