"""What the events of several features have in common."""

from typing import Annotated

import msgspec

from campaigns import limits
from campaigns.log.events import Ref, Topic, UndoableEvent
from campaigns.stored.field_rules import OneOf, To, Within
from rules.checks import MAX_DIFFICULTY
from rules.dice import AMOUNT_DICE, Amount
from rules.expressions import MAX_SIDES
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


class Hit(msgspec.Struct):
    """How an amount came about: what was `given`, what that `came_to`, and any doubling."""

    given: GivenAmount
    came_to: int
    doubled: bool = False
    bonus: int = 0

    @property
    def amount(self) -> int:
        return self.came_to * (2 if self.doubled else 1) + self.bonus


class Dismissed(UndoableEvent):
    """A cost was waived, or another prompt turned down."""

    kind = "dismissed"
    topic = Topic.TABLE
    prompt_kind: Annotated[str, OneOf(PromptKind.values)]
    character: CharacterRef | None


class Deleted(UndoableEvent):
    kind = "deleted"
    topic = Topic.TABLE
    target: Annotated[Ref, To("character", "npc")]


class Restored(UndoableEvent):
    kind = "restored"
    topic = Topic.TABLE
    target: Annotated[Ref, To("character", "npc")]
