"""What of a note is for GMs, and taking it out of the text that players get."""
