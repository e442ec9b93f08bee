"""Keeps secrets out of the log, which hosts read, and paste into bug reports."""

import logging
import re
from urllib.parse import unquote

# Also percent-encoded, as a link is in the `next` parameter of the log-in page.
_SLASH = r"(?:/|%(?:25)*2F)"
_SECRET = re.compile(
    rf"({_SLASH}(?:join|table|signup|invites|device|device-links|webhooks{_SLASH}\d+){_SLASH}+"
    r"|table(?:=|%(?:25)*3D))[\w-]+",
    re.IGNORECASE,
)
_PAUSE = re.compile(r"/campaigns/\d+/(?:pause|resume)/")


def is_no_pause(record: logging.LogRecord) -> bool:
    """A request's line has its sender's address, and the host is often the GM."""
    return record.name != "uvicorn.access" or not _PAUSE.search(unquote(record.getMessage()))


class DiscreetFormatter(logging.Formatter):
    """A formatter, not a filter, so that it also covers tracebacks."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1***", super().format(record))
