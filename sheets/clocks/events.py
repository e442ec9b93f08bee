"""What happens to a clock."""

from enum import StrEnum
from typing import Annotated, Any

from django.utils.translation import gettext as _

from campaigns.log.events import Ref, Topic, UndoableEvent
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
    clock: ClockRef
    shown: bool
    place: ForGms[ClockPlace]
    filled: Filled
    segments: Segments

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _standing(data) if data["shown"] else ""


class ClockTicked(UndoableEvent):
    """`by` is how far it really moved. A check's cost also has its `character` and its `hit`."""

    kind = "clock_ticked"
    topic = Topic.TABLE
    template = "clocks/clocks.html"
    hides_subjects = True
    clock: ClockRef
    by: Annotated[int, Within(-MOST_SEGMENTS, MOST_SEGMENTS)]
    filled: Filled
    segments: Segments
    character: HiddenWhileSecret[CharacterRef | None]
    hit: HiddenWhileSecret[Hit | None]

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _standing(data) if data["by"] else ""


def _standing(data: dict[str, Any]) -> str:
    values = {**data, "name": data["clock"]["name"]}
    if data["filled"] == data["segments"]:
        return _("The clock “%(name)s” is full.") % values
    return _("The clock “%(name)s” stands at %(filled)s of %(segments)s.") % values
