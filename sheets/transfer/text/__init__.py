"""The one reader of sheets and pasted lists. docs/architecture.md explains its steps."""
