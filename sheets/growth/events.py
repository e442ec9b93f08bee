"""How a character is made and grows."""

from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.log.events import EventData, Ref, Topic, UndoableEvent
from campaigns.stored.field_rules import OneOf, To, Within
from rules.stress import Track
from sheets.core.events import CharacterRef, ItemRef
from sheets.library.models import Tier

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
    characters: list[CharacterRef]
    tier: TierName
    reason: str

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        lines = {
            "low": _("A low advance for %(names)s."),
            "medium": _("A medium advance for %(names)s."),
            "high": _("A high advance for %(names)s."),
        }
        names = ", ".join(character["name"] for character in data["characters"])
        return f"{lines[data['tier']] % {'names': names}} {data['reason']}".strip()


class AdvancesImported(UndoableEvent):
    """Anybody can write a character's file, so the table sees what one brought."""

    kind = "advances_imported"
    topic = Topic.TABLE
    character: CharacterRef
    tiers: list[TierName]

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        message = _("%(name)s is imported with advances that wait.")
        return message % {"name": data["character"]["name"]}


class EntriesImported(EventData):
    """Its first changes add the keys of these abilities, in the same order."""

    kind = "entries_imported"
    character: CharacterRef
    abilities: list[ItemRef]


class AdvanceSpent(UndoableEvent):
    kind = "advance_spent"
    topic = Topic.TABLE
    character: CharacterRef
    tier: TierName
    ability: ItemRef
    granted: Granted

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        names = {"name": data["character"]["name"], "ability": data["ability"]["name"]}
        return _("%(name)s advances, and gains “%(ability)s”.") % names


class AdvanceWithdrawn(UndoableEvent):
    kind = "advance_withdrawn"
    topic = Topic.TABLE
    character: CharacterRef
    tier: TierName

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("An advance of %(name)s is withdrawn.") % {"name": data["character"]["name"]}
