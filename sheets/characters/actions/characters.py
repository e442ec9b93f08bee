"""Making and editing a character, handing it on, and deleting it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, anyone, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import (
    Flag,
    Id,
    Input,
    LongText,
    Many,
    Name,
    Number,
    OptionalName,
    short_text,
)
from campaigns.log.events import Edited, ref
from campaigns.models import EVERYTHING, Audience, Campaign, Event, Member, TraitKind
from campaigns.queries import trait_named
from campaigns.stored import ensure_room_for
from campaigns.stored.secrecy import all_for_gms, for_gms
from rules.stress import Track
from rules.toughness import ABILITIES, Toughness, max_toughness
from sheets.characters.events import CharacterCreated, CharacterGiven
from sheets.core.access import CHARACTER, CHARACTER_OR_DELETED, owner
from sheets.core.events import Deleted, Restored
from sheets.core.guards import ensure_deleted
from sheets.core.inputs import FreeSlotsInput, die_size
from sheets.core.toughness import lost_after_resize, marked_after_resize
from sheets.models import Character, Item, ItemKind, StressTrack

AbilitiesInput: Any = type(
    "AbilitiesInput",
    (Input,),
    {name: Number(0, limits.ABILITY, required=False) for name in ABILITIES},
)


class DiceInput(Input):
    smallest = die_size()
    middle = die_size()
    largest = die_size()


class SheetFields(Input):
    is_slow = True

    character_class = OptionalName()
    background = OptionalName()
    skills = Many(Name(), limits.TRAITS)
    domains = Many(Name(), limits.TRAITS)
    armour = Number(0, limits.BOXES, required=False)
    free_slots = FreeSlotsInput(required=False)
    abilities = AbilitiesInput(required=False)
    dice = DiceInput(required=False)
    refresh_action = short_text()
    notes = LongText()
    private_notes = LongText()
    gm_notes = LongText()


class NewCharacterInput(SheetFields):
    name = Name()
    masteries = Many(Name(), limits.ITEMS)


class CharacterInput(SheetFields, TextEditInput):
    name = Name(required=False)
    absent = Flag(required=False)


class HasTraitInput(Input):
    trait = Id()
    has = Flag()


class OwnerInput(Input):
    owner = Id(allow_null=True, help_text="A member's id. With null, any player may claim it.")


def ensure_room_for_character(campaign: Campaign) -> None:
    ensure_room_for(Character, campaign)


def new_character(play: Play, name: str, masteries: Iterable[str] = (), **values: Any) -> Character:
    """A player's own character, or one that a GM prepares for a player to claim."""
    ensure_room_for_character(play.campaign)
    character = play.campaign.characters.create(name=name, owner=play.player)
    StressTrack.objects.bulk_create(StressTrack(character=character, track=t) for t in Track)
    Item.objects.bulk_create(
        Item(character=character, kind=ItemKind.MASTERY, name=mastery) for mastery in masteries
    )
    _fill_in(play, character, values)
    play.touch(EVERYTHING)
    return character


@action(on=CAMPAIGN, by=anyone, takes=NewCharacterInput)
def create_character(play: Play, campaign: Campaign, **values: Any) -> Event:
    """Make a character: a player's own, or as a GM one for a player to claim."""
    return play.record(CharacterCreated(ref(new_character(play, **values))))


@action(on=CHARACTER, by=owner, takes=CharacterInput)
def edit_character(
    play: Play,
    character: Character,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: Any,
) -> Event:
    """Change any fields of a sheet."""
    if values.keys() & {"name", "absent"}:
        play.touch(EVERYTHING)
    edited = _fill_in(play, character, values, versions, base)
    if all_for_gms(character, values):
        return play.record(edited, audience=Audience.GM)
    edited.withhold(*for_gms(character))
    if values.keys() <= {*for_gms(character), "private_notes"}:
        return play.record(edited, audience=Audience.SECRET, insider_id=character.owner_id)
    edited.withhold("private_notes")
    return play.record(edited)


def _fill_in(
    play: Play,
    character: Character,
    values: dict[str, Any],
    versions: dict[str, str] | None = None,
    base: Base | None = None,
) -> Edited:
    values = dict(values)
    in_other_rows = [field for field in ("skills", "domains") if field in values]
    in_other_rows += [f"free_slots.{track}" for track in values.get("free_slots", ())]
    for kind, field in ((TraitKind.SKILL, "skills"), (TraitKind.DOMAIN, "domains")):
        if field in values:
            _set_traits(character, kind, field, values.pop(field))
    for track, slots in values.pop("free_slots", {}).items():
        character.tracks.filter(track=track).update(free_slots=slots)
    if "armour" in values:
        values["armour_marked"] = marked_after_resize(
            play, character, "armour_marked", of=character.armour, to=values["armour"]
        )
    if dice := values.pop("dice", None):
        if not replace(character.dice, **dice).in_order:
            raise Invalid("dice", _("The dice must go from the smallest to the largest."))
        values |= {f"{step}_die": sides for step, sides in dice.items()}
    if abilities := values.pop("abilities", None):
        points = (abilities.get(name, getattr(character, name)) for name in ABILITIES)
        maximum = max_toughness(play.campaign.base_toughness, points)
        values |= abilities
        values["toughness_lost"] = lost_after_resize(play, character, maximum)
    edited = save_fields(play, character, values, versions, base)
    edited.unversioned += in_other_rows
    return edited


def lost_at(toughness: Toughness, maximum: int, *, out: bool) -> int:
    """The points crossed off once the maximum has changed. Who is out stays at none left."""
    return maximum if out else toughness.resize(maximum).lost


def _set_traits(character: Character, kind: TraitKind, field: str, names: list[str]) -> None:
    known = list(character.campaign.traits.filter(kind=kind))
    chosen = []
    for name in names:
        trait = trait_named(known, kind, name)
        if trait is None:
            raise Invalid(field, _("“%(name)s” is not on this campaign’s list.") % {"name": name})
        chosen.append(trait)
    character.traits.remove(*known)
    character.traits.add(*chosen)


@action(on=CHARACTER, by=owner, takes=HasTraitInput)
def set_trait(play: Play, character: Character, *, trait: int, has: bool) -> Event:
    """Tick or untick one skill or domain."""
    row = play.campaign.traits.filter(pk=trait).first()
    if row is None:
        raise Invalid("trait", _("That is not on this campaign’s list."))
    (character.traits.add if has else character.traits.remove)(row)
    return play.record(save_fields(play, character, {}, None))


def _hand_over(play: Play, character: Character, member: Member | None) -> Event:
    play.save_final(character, owner=member)
    play.touch(EVERYTHING)
    return play.record(CharacterGiven(ref(character), ref(member) if member else None))


@action(on=CHARACTER, by=anyone)
def claim_character(play: Play, character: Character) -> Event:
    """Take a prepared character."""
    if character.owner and character.owner.removed:
        # Its private notes go with it, so the GM decides who gets them.
        message = _("The player of %(name)s has left. Ask the GM to hand the character to you.")
        raise Conflict(message % {"name": character.name})
    if character.owner_id is not None:
        raise Conflict(_("Somebody already plays %(name)s.") % {"name": character.name})
    return _hand_over(play, character, play.member)


@action(on=CHARACTER, by=gm, takes=OwnerInput)
def give_character(play: Play, character: Character, *, owner: int | None) -> Event:
    """Give a character to a member, or free it."""
    member = play.campaign.members.filter(pk=owner or 0, removed=False).first()
    if owner and member is None:
        raise Invalid("owner", _("That member is not in this campaign."))
    return _hand_over(play, character, member)


@action(on=CHARACTER, by=owner)
def delete_character(play: Play, character: Character) -> Event:
    """Delete a character. A GM can restore it."""
    play.save_undoable(character, removed=True)
    play.touch(EVERYTHING)
    return play.record(Deleted(ref(character)))


@action(on=CHARACTER_OR_DELETED, by=gm)
def restore_character(play: Play, character: Character) -> Event:
    """Restore a deleted character."""
    ensure_deleted(character)
    ensure_room_for_character(play.campaign)
    play.save_undoable(character, removed=False)
    play.touch(EVERYTHING)
    return play.record(Restored(ref(character)))
