"""A character's end: retiring them, and naming their fate.

No prompt stands for a fate that is still to be named, because the sheet itself shows that.
"""

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Input, short_text
from campaigns.log.events import Undone, changes_of, ref
from campaigns.log.visibility import undone_in
from campaigns.models import EVERYTHING, Event
from sheets.core.access import CHARACTER, owner
from sheets.core.conflicts import ensure_not_done_since, since_field, too_late
from sheets.core.guards import ensure_not_out, ensure_out
from sheets.models import Character, Fate
from sheets.resolution.actions.fights import FateInput
from sheets.resolution.actions.harm import put_out
from sheets.resolution.events.fates import FateNamed, Retired
from sheets.resolution.events.harm import DamageGiven, SetByHand

_FALLS = (DamageGiven.kind, SetByHand.kind, Retired.kind)


class RetireInput(Input):
    fate = short_text(help_text="In words. Left out, the character's player is asked for it.")


class ChangedFateInput(Input):
    """What is left out stays as it was."""

    fate = serializers.ChoiceField(Fate.values, required=False)
    words = short_text()
    since = since_field()


def _standing(play: Play, character: Character, *kinds: str) -> list[Event]:
    """The character's events of these kinds that are not undone, newest first."""
    about = play.campaign.events.filter(about__contains=f" {character.subject} ")
    events = list(about.filter(kind__in=(*kinds, Undone.kind)).order_by("-seq"))
    undone = undone_in(events)
    return [event for event in events if event.kind in kinds and event.seq not in undone]


def _fall_of(play: Play, character: Character) -> Event | None:
    """One who was imported as out has none."""
    for event in _standing(play, character, *_FALLS):
        if any(c.field in ("out", "retired") and c.after for c in changes_of(event)):
            return event
    return None


def _naming_of(play: Play, character: Character) -> Event | None:
    return next(iter(_standing(play, character, FateNamed.kind)), None)


def seal_fate(
    play: Play,
    character: Character,
    fate: str,
    words: str,
    fall: Event | None,
    corrects: int | None = None,
) -> Event:
    """As a step of the fall, so that undoing the fall takes the fate with it."""
    if fate == Fate.OTHER and not words:
        raise Invalid("words", _("Please fill this in."))
    play.save_undoable(character, fate=fate, fate_words=words)
    return play.record(FateNamed(ref(character), fate, words, corrects), follows=fall)


@action(on=CHARACTER, by=gm, takes=RetireInput)
def retire_character(play: Play, character: Character, *, fate: str = "") -> Event:
    """Retire a character for the story. That counts as out, also without toughness."""
    ensure_not_out(character)
    put_out(play, character, retired=True)
    # Without toughness, `out` may have been set all along, and then tells no panel of this.
    play.touch(EVERYTHING)
    retired = play.record(Retired(ref(character)))
    if fate:
        seal_fate(play, character, Fate.OTHER.value, fate, retired)
    return retired


@action(on=CHARACTER, by=owner, takes=FateInput)
def name_fate(play: Play, character: Character, *, fate: str, words: str = "") -> Event:
    """Say what becomes of a character who is out. Once that is said, the answer is 409."""
    ensure_out(character)
    if character.fate:
        if first := _naming_of(play, character):
            raise too_late(play.viewer, first)
        raise Conflict(_("That has already been dealt with."))
    return seal_fate(play, character, fate, words, _fall_of(play, character))


@action(on=CHARACTER, by=owner, takes=ChangedFateInput)
def change_fate(play: Play, character: Character, *, since: int | None = None, **new: str) -> Event:
    """Put another fate in place of a character's own, also in the recap."""
    ensure_out(character)
    ensure_not_done_since(play, since, FateNamed, [character])
    fate = new.get("fate") or character.fate or Fate.OTHER.value
    words = new.get("words", character.fate_words)
    if (fate, words) == (character.fate, character.fate_words):
        raise Invalid("non_field_errors", _("Nothing differs from the sheet."))
    earlier = _naming_of(play, character) if character.fate else None
    if earlier:
        play.save_undoable(character, fate="", fate_words="")
        play.record(Undone([earlier.seq], for_correction=True), follows=earlier)
    fall = _fall_of(play, character)
    return seal_fate(play, character, fate, words, fall, earlier.seq if earlier else None)
