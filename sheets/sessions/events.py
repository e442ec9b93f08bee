"""A game session starts and ends, and entries are starred for its story."""

from typing import Annotated

import msgspec

from campaigns.log.events import EventData, Topic
from campaigns.stored.field_rules import ForGms, Within
from campaigns.stored.values import LARGEST_NUMBER
from sheets.core.events import CharacterRef, SessionRef


class Total(msgspec.Struct):
    character: CharacterRef
    total: int


class SessionStarted(EventData):
    kind = "session_started"
    topic = Topic.TABLE
    session: SessionRef
    totals: list[Total]


class SessionEnded(EventData, omit_defaults=True):
    """`steps` counts the events just before it that its end brought."""

    kind = "session_ended"
    topic = Topic.TABLE
    session: SessionRef
    totals: list[Total]
    steps: ForGms[Annotated[int, Within(0, LARGEST_NUMBER)]] = 0


class SessionReopened(EventData):
    kind = "session_reopened"
    topic = Topic.TABLE
    session: SessionRef


class SessionDeleted(EventData):
    kind = "session_deleted"
    topic = Topic.TABLE
    session: SessionRef


class Starred(EventData):
    """It joins the entry that it marks, so it is as secret as that entry. The last one counts."""

    kind = "starred"
    starred: bool
