"""Export and import. docs/import-export.md describes the files."""
