"""Making a character from the library, and awarding and spending advances."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, anyone, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Choice, Id, Input, Many, Name, short_text
from campaigns.log.events import ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.characters.actions import characters as by_hand
from sheets.characters.events import CharacterCreated
from sheets.core.access import CHARACTER, owner
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.core.guards import somebody
from sheets.growth.advances import class_keys, lowest_for
from sheets.growth.events import AdvanceAwarded, AdvanceSpent, AdvanceWithdrawn, CharacterEquipped
from sheets.growth.gains import Granter, Holdings
from sheets.growth.granting import grant
from sheets.growth.models import ADVANCE, Advance, SheetChange, waiting_in
from sheets.library.models import ITEM_KINDS, Kind, LibraryEntry, Tier, open_entries_in
from sheets.models import Character

MOST_FROM_LIBRARY = 50
# The field of the sheet that takes the entry's name.
_NAMED_AFTER = {Kind.CLASS.value: "character_class", Kind.BACKGROUND.value: "background"}


class NewCharacterInput(by_hand.NewCharacterInput):
    from_library = Many(
        Id(), MOST_FROM_LIBRARY, help_text="A class, a background, abilities and gear."
    )


class AwardInput(Input):
    tier = Choice(Tier)
    characters = Many(Id(), limits.CHARACTERS, help_text="By default everybody who is present.")
    reason = short_text()
    since = since_field()


class AdvanceInput(Input):
    entry = Id(required=False, help_text="An ability of the library.")
    name = Name(required=False, help_text="In place of `entry`: an ability in your own words.")
    text = short_text()
    tier = Choice(Tier, required=False, help_text="That of your own ability. By default, low.")


class SeenInput(Input):
    up_to = Id(required=False, help_text="The id of the newest change that you have seen.")


def _starting_entries(campaign: Campaign, ids: Sequence[int]) -> list[LibraryEntry]:
    found = open_entries_in(campaign).filter(kind__in=[*_NAMED_AFTER, *ITEM_KINDS]).in_bulk(ids)
    if found.keys() != set(ids):
        raise Invalid("from_library", _("Something that you chose is not in the library."))
    entries = [found[pk] for pk in dict.fromkeys(ids)]
    if any(sum(entry.kind == kind for entry in entries) > 1 for kind in _NAMED_AFTER):
        raise Invalid("from_library", _("A character has one class and one background."))
    return entries


@action(on=CAMPAIGN, by=anyone, takes=NewCharacterInput)
def create_character(
    play: Play, campaign: Campaign, *, from_library: Sequence[int] = (), **values: Any
) -> Event:
    """Make a character: a player's own, or as a GM one for a player to claim.

    A number in `abilities` stands in place of what the library grants in that ability.
    If a grant from the library was skipped, the answer also has `warnings`.
    """
    entries = _starting_entries(play.campaign, from_library)
    values |= {_NAMED_AFTER[e.kind]: e.name for e in entries if e.kind in _NAMED_AFTER}
    character = by_hand.new_character(play, **values)
    created = play.record(CharacterCreated(ref(character)))
    if not entries:
        return created
    gains = Granter(play.campaign).gain(entries, Holdings.of(character))
    for name in values.get("abilities", ()):
        gains.abilities.pop(name, None)
    granted = grant(play, character, gains)
    equipped = CharacterEquipped(
        ref(character), character.character_class, character.background, granted
    )
    return play.record(equipped, follows=created)


@action(on=CAMPAIGN, by=gm, takes=AwardInput)
def award_advance(
    play: Play,
    campaign: Campaign,
    *,
    tier: Tier,
    characters: list[int] | None = None,
    reason: str = "",
    since: int | None = None,
) -> Event:
    """Award each of some characters an advance, which their players spend when they like."""
    chosen = somebody(play, characters)
    ensure_not_done_since(play, since, AdvanceAwarded, chosen)
    ensure_room_for(Advance, campaign, adding=len(chosen))
    for character in chosen:
        play.add(Advance(campaign=campaign, character=character, tier=tier.value, reason=reason))
    return play.record(AdvanceAwarded([ref(each) for each in chosen], tier.value, reason))


@action(on=ADVANCE, by=gm)
def withdraw_advance(play: Play, advance: Advance) -> Event:
    """Take back one advance that is not spent yet."""
    play.save_undoable(advance, removed=True)
    return play.record(AdvanceWithdrawn(ref(advance.character), advance.tier))


def _wanted(campaign: Campaign, values: dict[str, Any]) -> LibraryEntry:
    """An ability in the player's own words is an entry that the library does not keep."""
    if "entry" not in values:
        if "name" not in values:
            raise Invalid("name", _("Choose an ability, or name one of your own."))
        tier, text = values.get("tier", Tier.LOW), values.get("text", "")
        return LibraryEntry(kind=Kind.ABILITY, name=values["name"], text=text, tier=tier.value)
    if values.keys() != {"entry"}:
        raise Invalid("entry", _("Choose an ability, or name one of your own."))
    entry = open_entries_in(campaign).filter(pk=values["entry"], kind=Kind.ABILITY).first()
    if entry is None:
        raise Invalid("entry", _("Something that you chose is not in the library."))
    return entry


@action(on=CHARACTER, by=owner, takes=AdvanceInput)
def spend_advance(play: Play, character: Character, **values: Any) -> Event:
    """Take an ability, for the lowest waiting advance that fits. Without one, the answer is 409."""
    entry, held = _wanted(play.campaign, values), Holdings.of(character)
    names = {"name": character.name, "ability": entry.name}
    if held.has_ability(entry):
        raise Conflict(_("%(name)s already has “%(ability)s”.") % names)
    if not entry.tier or entry.class_key not in class_keys(play.campaign, character, held):
        raise Conflict(_("“%(ability)s” is no advance that %(name)s may take.") % names)
    advance = lowest_for(entry.tier, waiting_in(play.campaign).filter(character=character))
    if advance is None:
        raise Conflict(_("%(name)s has no advance left that is enough for “%(ability)s”.") % names)
    play.save_undoable(advance, removed=True)
    gains = Granter(play.campaign).gain([entry], held)
    if entry.pk is None:
        gains.keys.clear()
    granted = grant(play, character, gains)
    ability = granted.items.pop(0)
    return play.record(AdvanceSpent(ref(character), advance.tier, ability, granted))


@action(on=CHARACTER, by=gm, takes=SeenInput)
def mark_changes_seen(play: Play, character: Character, *, up_to: int | None = None) -> Event:
    """Take the mark for a player's changes off the character's card."""
    changes = SheetChange.objects.filter(character=character)
    (changes.filter(pk__lte=up_to) if up_to else changes).update(seen=True)
    return play.record(save_fields(play, character, {}, None), audience=Audience.GM)
