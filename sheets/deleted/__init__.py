"""The one list of what was deleted or replaced, the ways back, and purging it for good."""
