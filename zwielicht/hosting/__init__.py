"""What the command line does: serve, upgrade, back up and restore."""

# An empty table that marks a database as restored, until its next start. Any version can hold it.
RESTORED = "zwielicht_restored"
MARK_AS_RESTORED = f"CREATE TABLE IF NOT EXISTS {RESTORED} (unused integer)"


class HostingError(Exception):
    """Something that the host can mend. It is shown as one message, without a traceback."""


class Damaged(HostingError):
    """The database, or a backup, does not pass its check."""
