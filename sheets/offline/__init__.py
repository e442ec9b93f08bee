"""A player's sheet, home and pages without the server: kept by the browser, or as one file."""
