"""Long texts: how they are read as Markdown, and how two edits of one are merged."""
