"""What the events of several features have in common."""

from typing import Annotated

import msgspec

from campaigns import limits
from campaigns.log.events import (
    Ref,
    Topic,
    UndoableEvent,
    Value,
    nothing,
)
from campaigns.stored.field_rules import OneOf, To, Within
from rules.checks import MAX_DIFFICULTY
from rules.dice import AMOUNT_DICE, Amount
from rules.expressions import MAX_SIDES
from rules.toughness import Malus
from sheets.models import PromptKind

CharacterRef = Annotated[Ref, To("character")]
CompanionRef = Annotated[Ref, To("companion")]
FalloutRef = Annotated[Ref, To("fallout")]
WoundRef = Annotated[Ref, To("wound")]
ItemRef = Annotated[Ref, To("item")]
NpcRef = Annotated[Ref, To("npc")]
PromptRef = Annotated[Ref, To("prompt")]
SessionRef = Annotated[Ref, To("gamesession")]
Difficulty = Annotated[int, Within(0, MAX_DIFFICULTY)]
# A die's size, or what it shows.
Face = Annotated[int, Within(1, MAX_SIDES)]
GivenAmount = Annotated[Amount, Within(1, limits.AMOUNT), OneOf(AMOUNT_DICE)]
HarmPoints = Annotated[int, Within(0, limits.MARKS - 1)]

# What `relies_on` can name besides a row's own fields. `undoing/reliance.py` says what writes them.
STANDING, ARMOUR_CLEARED = "standing", "armour cleared"
LAPSED: Value = ("campaign", None, "lapsed")
REFILLED: Value = ("campaign", None, "refilled")
# An NPC's fields that say where it is, and a wound's that say whether it can be treated.
PLACE = ("hidden", "put_away")
TREATABLE = ("removed", "malus", "regenerated_since_treatment")


def having_bonus(bonus: object) -> str:
    return f"wound_bonus {bonus}"


class Hit(msgspec.Struct):
    """How an amount came about: what was `given`, what that `came_to`, and any doubling."""

    given: GivenAmount
    came_to: int
    doubled: bool = False
    bonus: int = 0

    @property
    def amount(self) -> int:
        return self.came_to * (2 if self.doubled else 1) + self.bonus


class Treatment(msgspec.Struct):
    """`malus` is the wound's step afterwards, and `sides` that step's die."""

    patient: CharacterRef
    wound: WoundRef
    malus: Malus
    sides: Face | None


class Involved(msgspec.Struct):
    """Reads whom an event of any kind is about, such as the one that opened a prompt."""

    character: Ref | None = None
    npc: Ref | None = None
    bond: Ref | None = None
    treatment: Treatment | None = None


class Dismissed(UndoableEvent):
    """A cost was waived, or another prompt turned down."""

    kind = "dismissed"
    topic = Topic.TABLE
    relies_on = nothing
    prompt_kind: Annotated[str, OneOf(PromptKind.values)]
    character: CharacterRef | None


class Deleted(UndoableEvent):
    kind = "deleted"
    topic = Topic.TABLE
    relies_on = nothing
    target: Annotated[Ref, To("character", "npc")]


class Restored(UndoableEvent):
    kind = "restored"
    topic = Topic.TABLE
    relies_on = nothing
    target: Annotated[Ref, To("character", "npc")]
