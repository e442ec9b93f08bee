"""A game session starts and ends, and entries are starred for its story."""

import msgspec

from campaigns.log.events import EventData, Topic
from sheets.core.events import CharacterRef, SessionRef


class Total(msgspec.Struct):
    character: CharacterRef
    total: int


class SessionStarted(EventData):
    kind = "session_started"
    topic = Topic.TABLE
    session: SessionRef
    totals: list[Total]


class SessionEnded(EventData):
    kind = "session_ended"
    topic = Topic.TABLE
    session: SessionRef
    totals: list[Total]


class Starred(EventData):
    """It joins the entry that it marks, so it is as secret as that entry. The last one counts."""

    kind = "starred"
    starred: bool
