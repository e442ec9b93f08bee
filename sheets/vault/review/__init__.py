"""A GM sees an imported page as the players will get it, before they do."""
