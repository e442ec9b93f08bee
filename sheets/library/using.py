"""From the library into play, and from play into the library."""

from copy import copy
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import EditInput, Flag, Id, Input
from campaigns.models import Campaign, Event, TraitKind
from campaigns.names import find_named, name_key
from campaigns.stored.values import one_line
from rules.toughness import ABILITIES
from sheets.core.access import CHARACTER, FALLOUT, ITEM, NPC
from sheets.library.actions import add_entry
from sheets.library.models import (
    BOND,
    ENTRY,
    FIELDS_OF,
    ITEM_KINDS,
    MOST_GRANTED,
    NPC_FIELDS,
    Grants,
    Kind,
    LibraryEntry,
    entries_in,
    new_key,
)
from sheets.library.packs import as_pack_entry
from sheets.models import Character, Fallout, Item, ItemKind, Npc
from sheets.npcs.actions import create_npc, names_taken
from sheets.npcs.gangs import gang_name
from sheets.resolution.actions.fallout import edit_in_its_entry

_KIND_OF_ITEM = {item_kind.value: kind for kind, item_kind in ITEM_KINDS.items()}
_ITEM_FIELDS = ("effects", "uses", "per", "price", "damage", "tags")


class FalloutEntryInput(EditInput):
    entry = Id(help_text="Fallout in the library.")


class EnterInput(Input):
    hidden = Flag(default=False, help_text="It waits on the dashboard, unseen by the players.")


@action(on=FALLOUT, by=gm, takes=FalloutEntryInput)
def name_fallout_from_library(
    play: Play, fallout: Fallout, *, entry: int, versions: dict[str, str] | None = None
) -> Event:
    """Give a fallout the name, text, effects and duration of one in the library."""
    found = entries_in(play.campaign).filter(kind=Kind.FALLOUT, pk=entry).first()
    if found is None:
        raise Invalid("entry", _("That is no fallout of this library."))
    description = ": ".join(filter(None, [found.name, found.text]))[: limits.DESCRIPTION]
    values = {"description": description, "effects": found.effects, "lasts": found.lasts}
    return edit_in_its_entry(play, fallout, values, versions)


@action(on=ENTRY, by=gm, takes=EnterInput)
def bring_opponent(play: Play, entry: LibraryEntry, *, hidden: bool) -> Event:
    """Make an NPC from an opponent, in the scene. A second one gets a number."""
    if entry.kind != Kind.OPPONENT:
        raise Conflict(_("Only an opponent can enter the scene."))
    taken = names_taken(play.campaign, for_hidden=hidden)
    values = entry.npc_values(taken) | {"hidden": hidden, "ready": hidden}
    return create_npc.perform(play, play.campaign, toughness=entry.toughness, **values)


def _entry_for(play: Play, kind: str, name: str, **place: str) -> LibraryEntry:
    """The entry of this name, so that saving twice makes no second one."""
    alike = entries_in(play.campaign).filter(kind=kind, **place)
    found = find_named(alike, name, lambda entry: entry.name)
    return found or LibraryEntry(campaign=play.campaign, kind=kind, name=name, **place)


def _keep(play: Play, entry: LibraryEntry, **values: Any) -> Event:
    """What this replaces waits among the deleted entries, from where it can be restored."""
    earlier = copy(entry)
    for field in values.keys() & {"text", *FIELDS_OF[entry.kind]}:
        setattr(entry, field, values[field])
    entry.text = entry.text[: limits.DESCRIPTION]
    if entry.pk and as_pack_entry(earlier) != as_pack_entry(entry):
        earlier.pk, earlier.key, earlier.pack, earlier.removed = None, new_key(), "", True
        earlier.save(force_insert=True)
    return add_entry(play, entry)


def _item_values(item: Item) -> dict[str, Any]:
    return {"text": item.description} | {field: getattr(item, field) for field in _ITEM_FIELDS}


@action(on=ITEM, by=gm)
def save_item_to_library(play: Play, item: Item) -> Event:
    """Save a line of a sheet. A mastery or a bond becomes an ability that grants it."""
    if kind := _KIND_OF_ITEM.get(item.kind):
        return _keep(play, _entry_for(play, kind, item.name), **_item_values(item))
    entry = _entry_for(play, Kind.ABILITY, item.name)
    grants = entry.grants | {"bonds" if item.kind == ItemKind.BOND else "masteries": [item.name]}
    return _keep(play, entry, text=item.description, grants=grants)


@action(on=FALLOUT, by=gm)
def save_fallout_to_library(play: Play, fallout: Fallout) -> Event:
    """Save a fallout for its track and severity. What follows a colon becomes its text."""
    name, _colon, text = fallout.description.partition(": ")
    if not (name := one_line(name)):
        raise Conflict(_("Name the fallout first."))
    if len(name) > limits.NAME:
        name, text = name[: limits.NAME - 1] + "…", fallout.description
    place = {"track": fallout.track or BOND, "severity": fallout.severity}
    entry = _entry_for(play, Kind.FALLOUT, name, **place)
    return _keep(play, entry, text=text, effects=fallout.effects, lasts=fallout.lasts)


@action(on=NPC, by=gm)
def save_npc_to_library(play: Play, npc: Npc) -> Event:
    """Save an NPC as an opponent, unhurt and without its number in a gang."""
    entry = _entry_for(play, Kind.OPPONENT, gang_name(npc.name))
    values = {field: getattr(npc, field) for field in NPC_FIELDS}
    # The journal's index tells it from the entry's copies by this.
    play.touch(npc.subject)
    return _keep(play, entry, text=npc.gm_notes, toughness=npc.max_toughness, **values)


@action(on=CHARACTER, by=gm)
def save_class_to_library(play: Play, character: Character) -> Event:
    """Save a sheet as a class that grants its skills, slots, abilities, gear and bonds."""
    if not character.character_class:
        raise Conflict(_("Write a class on that sheet first."))
    entry = _entry_for(play, Kind.CLASS, character.character_class)
    items, traits = list(character.items.filter(removed=False)), list(character.traits.all())
    keys = []
    for item in [item for item in items if item.kind in _KIND_OF_ITEM][:MOST_GRANTED]:
        part = _entry_for(play, _KIND_OF_ITEM[item.kind], item.name)
        if part.pk is None:
            _keep(play, part, class_key=entry.key, **_item_values(item))
        # An advance was earned, and is not part of where the class begins.
        keys += [] if part.tier else [part.key]
    lists = {
        "skills": [trait.name for trait in traits if trait.kind == TraitKind.SKILL],
        "domains": [trait.name for trait in traits if trait.kind == TraitKind.DOMAIN],
        "masteries": [item.name for item in items if item.kind == ItemKind.MASTERY],
        "bonds": [item.name for item in items if item.kind == ItemKind.BOND],
        "entries": list(dict.fromkeys(keys)),
    }
    grants = {field: names[:MOST_GRANTED] for field, names in lists.items()} | {
        "free_slots": {r.track: r.free_slots for r in character.tracks.all() if r.free_slots},
        "armour": character.armour,
        "abilities": {name: points for name in ABILITIES if (points := getattr(character, name))},
        "refresh": character.refresh_action,
    }
    whole = msgspec.convert(grants, Grants)
    for granted in _grants_of_parts(play.campaign, whole.entries):
        _subtract(whole, granted)
    return _keep(play, entry, grants=msgspec.to_builtins(whole))


def _grants_of_parts(campaign: Campaign, keys: list[str]) -> list[Grants]:
    """Those of these entries, and of all that they grant in turn. A hidden one is not granted."""
    found: dict[str, Grants] = {}
    while keys:
        parts = entries_in(campaign).filter(key__in=keys, hidden=False)
        new = {part.key: part.granted for part in parts}
        found |= new
        keys = [key for grants in new.values() for key in grants.entries if key not in found]
    return list(found.values())


def _subtract(whole: Grants, part: Grants) -> None:
    """Only what would add up. A sheet takes a mastery, a bond or a refresh action once anyway."""
    for field in ("skills", "domains"):
        granted = set(map(name_key, getattr(part, field)))
        setattr(whole, field, [n for n in getattr(whole, field) if name_key(n) not in granted])
    whole.armour = max(0, whole.armour - part.armour)
    for field in ("free_slots", "abilities"):
        numbers, less = getattr(whole, field), getattr(part, field)
        left = {name: number - less.get(name, 0) for name, number in numbers.items()}
        setattr(whole, field, {name: number for name, number in left.items() if number > 0})
