"""How a character is made and grows."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.log.events import (
    EventData,
    Ref,
    Topic,
    UndoableEvent,
    nothing,
)
from campaigns.stored.field_rules import OneOf, To, Within
from rules.stress import Track
from sheets.core.events import CharacterRef, ItemRef
from sheets.library.models import AbilityPoints, Tier

Boxes = Annotated[int, Within(0, limits.BOXES)]
TierName = Annotated[str, OneOf(Tier.values)]


class Granted(msgspec.Struct):
    """What was really written onto the sheet, and so what undo subtracts.

    `skipped` names the skills and domains that the campaign lacks.
    """

    traits: list[Annotated[Ref, To("trait")]]
    masteries: list[ItemRef]
    items: list[ItemRef]
    free_slots: dict[Track, Boxes]
    armour: Boxes
    refresh: list[str]
    skipped: list[str]
    abilities: AbilityPoints = {}


class CharacterEquipped(EventData):
    kind = "character_equipped"
    topic = Topic.TABLE
    character: CharacterRef
    character_class: str
    background: str
    granted: Granted


class AdvanceAwarded(UndoableEvent):
    kind = "advance_awarded"
    topic = Topic.TABLE
    relies_on = nothing
    characters: list[CharacterRef]
    tier: TierName
    reason: str

    def moment(self) -> str:
        lines = {
            "low": _("A low advance for %(names)s."),
            "medium": _("A medium advance for %(names)s."),
            "high": _("A high advance for %(names)s."),
        }
        names = ", ".join(character.name for character in self.characters)
        return f"{lines[self.tier] % {'names': names}} {self.reason}".strip()


class AdvancesImported(UndoableEvent):
    """Anybody can write a character's file, so the table sees what one brought."""

    kind = "advances_imported"
    topic = Topic.TABLE
    relies_on = nothing
    character: CharacterRef
    tiers: list[TierName]

    def moment(self) -> str:
        message = _("%(name)s is imported with advances that wait.")
        return message % {"name": self.character.name}


class EntriesImported(EventData):
    """Its first changes add the keys of these abilities, in the same order."""

    kind = "entries_imported"
    character: CharacterRef
    abilities: list[ItemRef]


class AdvanceSpent(UndoableEvent):
    kind = "advance_spent"
    topic = Topic.TABLE
    relies_on = nothing
    character: CharacterRef
    tier: TierName
    ability: ItemRef
    granted: Granted

    def moment(self) -> str:
        names = {"name": self.character.name, "ability": self.ability.name}
        return _("%(name)s advances, and gains “%(ability)s”.") % names


class AdvanceWithdrawn(UndoableEvent):
    kind = "advance_withdrawn"
    topic = Topic.TABLE
    relies_on = nothing
    character: CharacterRef
    tier: TierName

    def moment(self) -> str:
        return _("An advance of %(name)s is withdrawn.") % {"name": self.character.name}
