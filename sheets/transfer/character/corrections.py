"""What is corrected with an import. Each field that is given replaces what was read."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import (
    Choice,
    Flag,
    Input,
    LongText,
    Many,
    Name,
    Number,
    OptionalName,
    short_text,
)
from rules.bonds import Level
from rules.gear import Per
from rules.npcs import WEAPON_DAMAGE
from rules.stress import Severity, Track
from rules.toughness import CHARACTER_DIE_SIZES, CharacterDice
from sheets.characters.inputs import TagsField, UsesField
from sheets.core.rows import FalloutLine, ItemLine
from sheets.models import ItemKind
from sheets.transfer.character.draft import Draft
from sheets.transfer.character.file import MOST_FALLOUT


class Count(Number):
    """An emptied box says 0."""

    def __init__(self, most: int) -> None:
        super().__init__(0, most, required=False)

    def get_value(self, dictionary: Any) -> Any:
        value = dictionary.get(self.field_name, serializers.empty)
        return 0 if value == "" else value


def _per_track(name: str, most: int) -> Any:
    return type(name, (Input,), {track.value: Count(most) for track in Track})(required=False)


def _die() -> serializers.ChoiceField:
    return serializers.ChoiceField(CHARACTER_DIE_SIZES, required=False)


class CorrectedItem(Input):
    """One without a name is left out."""

    kind = Choice(ItemKind)
    name = OptionalName()
    description = short_text()
    damage = serializers.ChoiceField(WEAPON_DAMAGE, required=False)
    tags = TagsField()
    uses = UsesField()
    per = Choice(Per, required=False)
    level = Choice(Level, required=False)
    stress = Count(limits.MARKS)


class CorrectedFallout(Input):
    """One without a description is left out."""

    severity = Choice(Severity)
    track = Choice(Track)
    description = short_text()
    resolved = Flag(required=False)


class Corrections(Input):
    name = Name(required=False)
    character_class = OptionalName()
    background = OptionalName()
    skills = Many(Name(), limits.TRAITS)
    domains = Many(Name(), limits.TRAITS)
    stress = _per_track("CorrectedStress", limits.MARKS)
    free_slots = _per_track("CorrectedFreeSlots", limits.BOXES)
    armour = Count(limits.BOXES)
    armour_marked = Count(limits.BOXES)
    endurance = Count(limits.ABILITY)
    strength = Count(limits.ABILITY)
    resilience = Count(limits.ABILITY)
    willpower = Count(limits.ABILITY)
    toughness_lost = Count(limits.NPC_TOUGHNESS)
    smallest_die = _die()
    middle_die = _die()
    largest_die = _die()
    refresh_action = short_text()
    items = Many(CorrectedItem(), limits.ITEMS)
    fallout = Many(CorrectedFallout(), MOST_FALLOUT)
    private_notes = LongText()


_FIELDS_OF = {
    ItemKind.WEAPON: {"damage", "tags"},
    ItemKind.EQUIPMENT: {"uses", "per"},
    ItemKind.CLASS_ABILITY: {"uses", "per"},
    ItemKind.BOND: {"level", "stress"},
}


def correct(draft: Draft, corrections: dict[str, Any]) -> None:
    sheet, values = draft.sheet, dict(corrections)
    if "items" in values:
        values["items"] = [_item(row) for row in values["items"] if row.get("name")]
    if "fallout" in values:
        rows = (row for row in values["fallout"] if row.get("description"))
        values["fallout"] = [FalloutLine(**row) for row in rows]
    for name in values.keys() & {"stress", "free_slots"}:
        values[name] = getattr(sheet, name) | {Track(k): v for k, v in values[name].items()}
    if "private_notes" in values:
        draft.leftovers.clear()
    for name, value in values.items():
        setattr(sheet, name, value)
    if sheet.armour_marked > sheet.armour:
        raise Invalid("armour_marked", _("More armour is marked than the character has."))
    if not CharacterDice(sheet.smallest_die, sheet.middle_die, sheet.largest_die).in_order:
        raise Invalid("middle_die", _("The dice must go from the smallest to the largest."))


def _item(row: dict[str, Any]) -> ItemLine:
    fitting = {"kind", "name", "description", *_FIELDS_OF.get(row["kind"], ())}
    return ItemLine(**{name: value for name, value in row.items() if name in fitting})
