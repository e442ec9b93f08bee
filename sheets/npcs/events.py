"""NPCs enter and leave the scene."""

from collections.abc import Iterable
from enum import StrEnum

from campaigns.log.events import (
    Topic,
    UndoableEvent,
    Value,
    state_of,
)
from campaigns.stored.field_rules import ForGms
from sheets.core.events import (
    PLACE,
    NpcRef,
)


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

    def relies_on(self) -> Iterable[Value]:
        for npc in self.npcs:
            yield from state_of(npc, *PLACE)
