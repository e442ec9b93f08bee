"""What the log records about Discord. It never holds the webhook."""

from campaigns.log.events import EventData
from sheets.core.events import SessionRef


class SummarySent(EventData):
    """Its place in the log is the summary's place in the channel."""

    kind = "summary_sent"
    session: SessionRef
    version: str
