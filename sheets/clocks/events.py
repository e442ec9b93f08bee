"""What happens to a clock."""

from enum import StrEnum
from typing import Annotated

from django.utils.translation import gettext as _

from campaigns.log.events import (
    Ref,
    Topic,
    UndoableEvent,
    nothing,
)
from campaigns.stored.field_rules import ForGms, HiddenWhileSecret, To, Within
from sheets.clocks.models import FEWEST_SEGMENTS, MOST_SEGMENTS
from sheets.core.events import CharacterRef, Hit

ClockRef = Annotated[Ref, To("clock")]
Segments = Annotated[int, Within(FEWEST_SEGMENTS, MOST_SEGMENTS)]
Filled = Annotated[int, Within(0, MOST_SEGMENTS)]


class ClockPlace(StrEnum):
    HIDDEN = "hidden"
    SHOWN = "shown"
    AWAY = "away"
    DELETED = "deleted"


class ClockPlaced(UndoableEvent):
    kind = "clock_placed"
    topic = Topic.TABLE
    template = "clocks/clocks.html"
    relies_on = nothing
    clock: ClockRef
    shown: bool
    place: ForGms[ClockPlace]
    filled: Filled
    segments: Segments

    def moment(self) -> str:
        return _standing(self) if self.shown else ""


class ClockMoved(UndoableEvent):
    kind = "clock_moved"
    topic = Topic.TABLE
    template = "clocks/clocks.html"
    relies_on = nothing
    clock: ClockRef
    elsewhere: bool


class ClockTicked(UndoableEvent):
    """`by` is how far it really moved. A check's cost also has its `character` and its `hit`."""

    kind = "clock_ticked"
    topic = Topic.TABLE
    template = "clocks/clocks.html"
    hides_subjects = True
    relies_on = nothing
    clock: ClockRef
    by: Annotated[int, Within(-MOST_SEGMENTS, MOST_SEGMENTS)]
    filled: Filled
    segments: Segments
    character: HiddenWhileSecret[CharacterRef | None]
    hit: HiddenWhileSecret[Hit | None]

    def moment(self) -> str:
        return _standing(self) if self.by else ""


def _standing(event: ClockPlaced | ClockTicked) -> str:
    values = {"name": event.clock.name, "filled": event.filled, "segments": event.segments}
    if event.filled == event.segments:
        return _("The clock “%(name)s” is full.") % values
    return _("The clock “%(name)s” stands at %(filled)s of %(segments)s.") % values
