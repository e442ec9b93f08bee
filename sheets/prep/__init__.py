"""The GM's prep on the dashboard, and what its links can do there."""
