"""Long texts wherever they stand: writing them together, and their histories."""
