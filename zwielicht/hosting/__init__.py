"""What the command line does: serve, upgrade, back up and restore."""


class HostingError(Exception):
    """Something that the host can mend. It is shown as one message, without a traceback."""
