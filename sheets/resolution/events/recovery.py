"""Relief, treatment and rest, and the start of a scene."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.log.events import (
    Ref,
    Topic,
    UndoableEvent,
    Value,
    nothing,
    state_of,
)
from campaigns.stored.field_rules import (
    OneOf,
    To,
    Within,
)
from rules.dice import AMOUNT_DICE, Amount
from rules.stress import Track
from sheets.core.events import (
    ARMOUR_CLEARED,
    LAPSED,
    REFILLED,
    TREATABLE,
    CharacterRef,
    Face,
    FalloutRef,
    Hit,
    ItemRef,
    Treatment,
    WoundRef,
)


class FalloutResolved(UndoableEvent):
    kind = "fallout_resolved"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    relies_on = nothing
    character: CharacterRef
    fallout: FalloutRef
    ran_out: bool = False


class Way(StrEnum):
    RELIEF = "relief"
    REFRESH = "refresh"
    LAY_LOW = "lay_low"
    TREATMENT = "treatment"
    REGENERATION = "regeneration"
    FAVOUR = "return_favour"


class Asked(UndoableEvent):
    kind = "asked"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef
    way: Way
    note: str
    track: Track | None = None
    amount: Annotated[Amount | None, Within(1, limits.AMOUNT), OneOf(AMOUNT_DICE)] = None
    spread: dict[Track, int] = msgspec.field(default_factory=dict)
    wound: WoundRef | None = None
    healer: CharacterRef | None = None
    bond: ItemRef | None = None

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.wound, *TREATABLE) + state_of(self.bond, "removed")


class StressRemoved(UndoableEvent):
    kind = "stress_removed"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef
    way: Way
    hit: Hit
    removed: dict[Track, int]
    total: int
    # So many of the removed marks did not count towards the total.
    from_free_slots: int = 0

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.character, "marks")


class LaidLow(UndoableEvent):
    kind = "laid_low"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    characters: list[CharacterRef]

    def relies_on(self) -> Iterable[Value]:
        for character in self.characters:
            yield from state_of(character, "marks", "armour_marked")


class WorldNoted(UndoableEvent):
    kind = "world_noted"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    relies_on = nothing
    text: str

    def moment(self) -> str:
        return _("Meanwhile: %(text)s") % {"text": self.text}


class NewScene(UndoableEvent):
    kind = "new_scene"
    topic = Topic.TABLE
    template = "scenes/log.html"
    hides_subjects = True
    name: str = ""

    def relies_on(self) -> Iterable[Value]:
        return [
            ("character", None, ARMOUR_CLEARED),
            ("npc", None, ARMOUR_CLEARED),
            LAPSED,
            REFILLED,
        ]


class Treated(UndoableEvent):
    kind = "treated"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    treatment: Treatment

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.treatment.wound, *TREATABLE)


class Regained(msgspec.Struct):
    """`sides` is None where the GM gave a number."""

    who: Annotated[Ref, To("character", "companion")]
    sides: Face | None
    came_to: int
    regained: int


class Regenerated(UndoableEvent):
    kind = "regeneration"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    regained: list[Regained]

    def relies_on(self) -> Iterable[Value]:
        for line in self.regained:
            yield from state_of(line.who, "toughness_lost", "regenerated_since_treatment", "value")


class BroughtBack(UndoableEvent):
    kind = "brought_back"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    relies_on = nothing
    character: CharacterRef

    def moment(self) -> str:
        return _("%(name)s is back.") % {"name": self.character.name}
