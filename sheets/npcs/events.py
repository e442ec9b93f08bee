"""NPCs enter and leave the scene."""

from enum import StrEnum

from campaigns.log.events import Topic, UndoableEvent
from campaigns.stored.field_rules import ForGms
from sheets.core.events import NpcRef


class Place(StrEnum):
    HIDDEN = "hidden"
    SCENE = "scene"
    AWAY = "away"


class NpcsPlaced(UndoableEvent):
    kind = "npcs_placed"
    topic = Topic.OPPONENTS
    npcs: list[NpcRef]
    in_scene: bool
    place: ForGms[Place]
