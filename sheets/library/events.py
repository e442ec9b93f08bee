"""What happens to the library. All of it is for GMs only."""

from typing import Annotated

from campaigns.log.events import (
    EventData,
    Topic,
    UndoableEvent,
    nothing,
)
from campaigns.stored.field_rules import Within
from campaigns.stored.values import LARGEST_NUMBER

Count = Annotated[int, Within(0, LARGEST_NUMBER)]


class LibraryFilled(EventData):
    """A pack or a pasted list came in."""

    kind = "library_filled"
    added: Count
    replaced: Count
    unchanged: Count
    warnings: list[str]
    pack: str = ""


class LibraryImportUndone(EventData):
    """`kept` counts the entries that stay as they are, because they have been changed since."""

    kind = "library_import_undone"
    removed: Count
    restored: Count
    kept: Count


class PackMoved(EventData):
    """Not for undo, which would save thousands of rows one by one. A pack is restored instead."""

    kind = "pack_moved"
    name: str
    count: Count
    removed: bool


class LibraryThinned(UndoableEvent):
    """An entry was deleted. `count` includes the abilities that went with a class."""

    kind = "library_thinned"
    topic = Topic.TABLE
    revealable = False
    relies_on = nothing
    name: str
    count: Count
