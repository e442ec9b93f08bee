"""Parts of input that several actions share."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns import limits
from campaigns.inputs import Choice, Id, Input, Many, Name, Number, OptionalName, Text
from rules.checks import MAX_DIFFICULTY, MAX_EXTRA_DICE
from rules.effects import EffectKind
from rules.stress import Track
from rules.toughness import CHARACTER_DIE_SIZES, WOUND_PLACES


def by_track(name: str, most: int) -> Any:
    """A number for any of the five tracks."""
    fields = {track.value: Number(0, most, required=False) for track in Track}
    return type(name, (Input,), fields)


SpreadInput = by_track("SpreadInput", limits.AMOUNT)
FreeSlotsInput = by_track("FreeSlotsInput", limits.BOXES)
MarksInput = by_track("MarksInput", limits.MARKS)


def spread_field() -> Any:
    return SpreadInput(
        required=False, help_text="Take up to so many points from these tracks first."
    )


NO_TRACK: dict[str, Any] = {"required": gettext_lazy("Choose a track first.")}


def track_field(**options: Any) -> Choice:
    return Choice(Track, error_messages=NO_TRACK, **options)


def as_tracks(numbers: Mapping[str, int] | None) -> dict[Track, int]:
    return {Track(track): number for track, number in (numbers or {}).items()}


def die_size() -> serializers.ChoiceField:
    return serializers.ChoiceField(CHARACTER_DIE_SIZES, required=False)


def character_ids() -> Many:
    return Many(Id(), limits.CHARACTERS, help_text="Left out, it is everybody present.")


ADDABLE_EFFECTS = (EffectKind.MASTERY.value, EffectKind.HARDER.value, EffectKind.EASIER.value)
MOST_CHOSEN_EFFECTS = 50


@extend_schema_field({"type": "string"})
class EffectChoice(Text):
    """Also takes an effect as it stands on a sheet, `{"kind": "harder"}`."""

    def to_internal_value(self, data: Any) -> str:
        is_effect = isinstance(data, Mapping) and data.keys() == {"kind"}
        return super().to_internal_value(data["kind"] if is_effect else data)


def effect_choices(help_text: str) -> Many:
    return Many(EffectChoice(max_length=limits.NAME), MOST_CHOSEN_EFFECTS, help_text=help_text)


TOO_MUCH_HELP: dict[str, Any] = {
    "max_length": gettext_lazy("Helpers and extra dice add at most three dice together.")
}


class TraitsPart(Input):
    skill = OptionalName()
    domain = OptionalName()


class OppositionPart(Input):
    difficulty = Number(0, MAX_DIFFICULTY, required=False)
    npc = Id(required=False, allow_null=True, help_text="An opponent, instead of a difficulty.")


class RollersPart(TraitsPart):
    """What the roller decides about a check."""

    mastery = OptionalName()
    extra_dice = Many(
        Name(),
        MAX_EXTRA_DICE,
        error_messages=TOO_MUCH_HELP,
        help_text="The reason for each further die.",
    )
    wounds = Many(Id(), WOUND_PLACES, help_text="The wounds whose malus applies.")
    weapon = OptionalName(
        help_text="The name or id of a weapon on the sheet, `unarmed`, or `words`. "
        "It makes a check against an NPC an attack."
    )
    helpers = Many(
        Id(),
        MAX_EXTRA_DICE,
        error_messages=TOO_MUCH_HELP,
        help_text="Characters who add a die and share the risk.",
    )
    effects = effect_choices(
        "Effects to tick, such as `fallout:7:0` for the first of fallout 7, "
        "and any `harder`, `easier` or `mastery` to add."
    )
    bond = Id(required=False, allow_null=True, help_text="Acting for it gives mastery.")


class OddsInput(RollersPart, OppositionPart):
    pass
