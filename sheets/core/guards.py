"""What the state of the game must be for an action to go ahead."""

from typing import Any, Protocol

from django.utils.translation import gettext as _

from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from sheets.core.access import characters_of
from sheets.models import Character, Companion, Npc


def ensure_not_out(who: Character | Companion | Npc) -> None:
    if who.is_out:
        raise Conflict(_("%(name)s is out.") % {"name": who.name})


def ensure_out(character: Character) -> None:
    if not character.is_out:
        raise Conflict(_("%(name)s is not out.") % {"name": character.name})


class Removable(Protocol):
    name: Any
    removed: Any


def ensure_deleted(who: Removable) -> None:
    if not who.removed:
        raise Conflict(_("%(name)s is not deleted.") % {"name": who.name})
    ensure_not_purged(who)


def ensure_not_purged(row: Any) -> None:
    if getattr(row, "purged", False):
        raise Conflict(_("%(name)s has been deleted for good.") % {"name": row.name})


def ensure_toughness(play: Play) -> None:
    if not play.campaign.toughness:
        raise Conflict(_("This campaign plays without toughness and wounds."))


def named_character(play: Play, field: str, character_id: int) -> Character:
    character = characters_of(play.viewer).filter(pk=character_id).first()
    if character is None:
        raise Invalid(field, _("That character is not in this campaign."))
    return character


def party(play: Play, ids: list[int] | None = None) -> list[Character]:
    """The characters named, or else everybody who is neither absent nor out."""
    everybody = list(characters_of(play.viewer).prefetch_related("tracks"))
    if ids is None:
        return [character for character in everybody if not (character.absent or character.is_out)]
    chosen = [character for character in everybody if character.pk in ids]
    if len(chosen) != len(set(ids)):
        raise Invalid("characters", _("That character is not in this campaign."))
    for character in chosen:
        ensure_not_out(character)
    return chosen


def somebody(play: Play, ids: list[int] | None) -> list[Character]:
    chosen = party(play, ids)
    if not chosen:
        raise Invalid("characters", _("Choose at least one character."))
    return chosen


def at_most(field: str, value: int, most: int) -> int:
    if value > most:
        message = _("Please enter a whole number from %(lowest)s to %(highest)s.")
        raise Invalid(field, message % {"lowest": 0, "highest": most})
    return value
