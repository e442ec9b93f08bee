"""The box under the log: posts, whispers and free rolls, and which are unread."""
