"""The GM's last word on a sheet. No rule runs, and the log says so."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Choice, Flag, Input, Number, short_text
from campaigns.log.events import ref
from campaigns.models import Event
from rules.stress import Severity
from rules.toughness import WOUND_PLACES, Malus, Toughness
from sheets.characters.inputs import FalloutRulesPart, checked_rules
from sheets.core.access import CHARACTER, COMPANION, FALLOUT, WOUND
from sheets.core.guards import at_most, ensure_toughness
from sheets.core.inputs import MarksInput, as_tracks, track_field
from sheets.models import Character, Companion, Fallout, Wound
from sheets.resolution.actions.harm import add_wound, put_back, put_out, save_stress
from sheets.resolution.events.harm import SetByHand, SetValue


class ToughnessByHandInput(Input):
    toughness = Number(0, limits.NPC_TOUGHNESS, required=False, help_text="The points left.")


class CharacterByHandInput(ToughnessByHandInput):
    stress = MarksInput(required=False)
    armour_marked = Number(0, limits.BOXES, required=False)
    out = Flag(required=False)


class WoundByHandInput(Input):
    malus = Choice(Malus, required=False)
    removed = Flag(required=False)


class FalloutByHandInput(Input):
    severity = Choice(Severity, required=False)
    removed = Flag(required=False)


class NewWoundInput(Input):
    description = short_text()


class NewFalloutInput(NewWoundInput, FalloutRulesPart):
    track = track_field()
    severity = Choice(Severity)


def lost_when_left(toughness: Toughness, left: int) -> int:
    return toughness.maximum - at_most("toughness", left, toughness.maximum)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[SetValue]:
    values = [
        SetValue(name, before[name], new) for name, new in after.items() if before[name] != new
    ]
    if not values:
        raise Invalid("non_field_errors", _("Nothing differs from the sheet."))
    return values


def _record(play: Play, character: Character, target: Model, values: list[SetValue]) -> Event:
    return play.record(SetByHand(ref(character), ref(target), values, character.stress.total))


def _values_of(character: Character) -> dict[str, Any]:
    stress = character.stress
    return {
        **{track.value: marks for track, marks in stress.tracks.items()},
        "armour_marked": stress.armour_marked,
        "toughness": character.toughness.left,
        "out": character.out,
    }


@action(on=CHARACTER, by=gm, takes=CharacterByHandInput)
def set_character_by_hand(play: Play, character: Character, **values: Any) -> Event:
    """Correct stress, armour marks, toughness or being out. This brings no fallout and no wound."""
    before, stress = _values_of(character), character.stress
    marked = values.get("armour_marked", stress.armour_marked)
    stress = replace(
        stress,
        tracks={**stress.tracks, **as_tracks(values.get("stress"))},
        armour_marked=at_most("armour_marked", marked, stress.armour),
    )
    save_stress(play, character, stress)
    if "toughness" in values or "out" in values:
        ensure_toughness(play)
        if values.get("out", character.out):
            if values.get("toughness"):
                raise Invalid("toughness", _("Somebody who is out has no toughness left."))
            put_out(play, character)
        else:
            toughness = character.toughness
            left = values.get("toughness", toughness.maximum if character.out else toughness.left)
            put_back(play, character, toughness_lost=lost_when_left(toughness, left))
    return _record(play, character, character, differences(before, _values_of(character)))


def _set_row(play: Play, row: Wound | Fallout, values: dict[str, Any]) -> Event:
    changed = differences({name: getattr(row, name) for name in values}, values)
    play.save_undoable(row, **values)
    return _record(play, row.character, row, changed)


@action(on=WOUND, by=gm, takes=WoundByHandInput)
def set_wound_by_hand(play: Play, wound: Wound, **values: Any) -> Event:
    """Correct a wound's malus, or strike the wound off the sheet."""
    ensure_toughness(play)
    return _set_row(play, wound, values)


@action(on=FALLOUT, by=gm, takes=FalloutByHandInput)
def set_fallout_by_hand(play: Play, fallout: Fallout, **values: Any) -> Event:
    """Correct a fallout's severity, or strike the fallout off the sheet."""
    return _set_row(play, fallout, values)


@action(on=COMPANION, by=gm, takes=ToughnessByHandInput)
def set_companion_by_hand(play: Play, companion: Companion, **values: int) -> Event:
    """Correct a companion's toughness."""
    ensure_toughness(play)
    changed = differences({"toughness": companion.toughness.left}, values)
    play.save_undoable(
        companion, toughness_lost=lost_when_left(companion.toughness, values["toughness"])
    )
    return _record(play, companion.character, companion, changed)


_ADDED = [SetValue("removed", True, False)]


@action(on=CHARACTER, by=gm, takes=NewWoundInput)
def add_wound_by_hand(play: Play, character: Character, *, description: str = "") -> Event:
    """Write a wound on the sheet."""
    ensure_toughness(play)
    if character.wounds.filter(removed=False).count() >= WOUND_PLACES:
        raise Conflict(_("All four places for wounds are taken."))
    return _record(play, character, add_wound(play, character, description), _ADDED)


@action(on=CHARACTER, by=gm, takes=NewFalloutInput)
def add_fallout_by_hand(play: Play, character: Character, **values: Any) -> Event:
    """Write a fallout on the sheet. It removes no stress."""
    values = checked_rules(play.campaign, values)
    fallout = play.add(Fallout(character=character, origin=play.next_seq, **values))
    return _record(play, character, fallout, _ADDED)
