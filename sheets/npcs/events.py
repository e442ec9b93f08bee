"""NPCs enter and leave the scene."""

from enum import StrEnum

from campaigns.log.events import Topic, UndoableEvent
from sheets.core.events import NpcRef


class Place(StrEnum):
    HIDDEN = "hidden"
    SCENE = "scene"
    AWAY = "away"


class NpcsPlaced(UndoableEvent):
    kind = "npcs_placed"
    topic = Topic.OPPONENTS
    gm_only = ("place",)
    npcs: list[NpcRef]
    in_scene: bool
    place: Place
