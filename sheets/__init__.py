"""Characters and NPCs, every action of play, the sheet and the dashboard."""
