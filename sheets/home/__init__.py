"""Between evenings: a player's home, what they have missed, and what is unread."""
