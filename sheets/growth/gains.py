"""Works out what entries of the library give a sheet. A preview and the write both use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns import limits
from campaigns.models import Campaign, Trait, TraitKind
from campaigns.names import name_key
from campaigns.stored.values import values_of
from rules.stress import Track
from rules.toughness import ABILITIES
from sheets.growth.models import GainedEntry, LineRules
from sheets.library.models import (
    ITEM_KINDS,
    AbilityPoints,
    Grants,
    Kind,
    LibraryEntry,
    open_entries_in,
)
from sheets.models import Character, Item, ItemKind
from sheets.transfer.text.words import match_trait

# A sheet has each of these once, however often it is granted.
_SINGLE = (ItemKind.CLASS_ABILITY, ItemKind.MASTERY, ItemKind.BOND)


@dataclass
class Gains:
    """Its items are not stored yet. `keys` are those of the classes and abilities among it."""

    traits: list[Trait] = field(default_factory=list)
    masteries: list[Item] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    free_slots: dict[Track, int] = field(default_factory=dict)
    armour: int = 0
    abilities: AbilityPoints = field(default_factory=dict)
    refresh: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)

    @property
    def has_more_than_points(self) -> bool:
        lines = self.traits or self.masteries or self.items or self.refresh or self.skipped
        return bool(lines or self.free_slots or self.armour)


@dataclass
class Holdings:
    """What a sheet has, as far as that decides what it can still gain."""

    traits: set[int] = field(default_factory=set)
    lines: set[tuple[str, str]] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)
    free_slots: dict[Track, int] = field(default_factory=dict)
    armour: int = 0
    abilities: dict[str, int] = field(default_factory=dict)
    refresh: str = ""

    @classmethod
    def of(cls, character: Character) -> "Holdings":
        gained = GainedEntry.objects.filter(character=character, removed=False)
        return cls(
            set(character.traits.values_list("pk", flat=True)),
            {(item.kind, name_key(item.name)) for item in character.items.filter(removed=False)},
            set(gained.values_list("key", flat=True)),
            dict(character.stress.free_slots),
            character.armour,
            {name: getattr(character, name) for name in ABILITIES},
            character.refresh_action,
        )

    def has_ability(self, entry: LibraryEntry) -> bool:
        line = (ItemKind.CLASS_ABILITY, name_key(entry.name))
        return entry.kind == Kind.ABILITY and (entry.key in self.keys or line in self.lines)


class Granter:
    """Reads the library once. Everybody reads a sheet, so not even a GM grants what is hidden."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def things(self) -> dict[str, LibraryEntry]:
        """By their keys, the entries that become a line on a sheet."""
        things = open_entries_in(self._campaign).filter(kind__in=ITEM_KINDS)
        return {entry.key: entry for entry in things}

    @cached_property
    def _traits(self) -> list[Trait]:
        return list(self._campaign.traits.all())

    def gain(self, entries: Iterable[LibraryEntry], held: Holdings) -> Gains:
        """What these give, one after the other. `held` has all of it afterwards."""
        gains = Gains()
        for first in entries:
            # Entries may grant each other in a circle.
            ahead, met = [first], set()
            while ahead:
                entry = ahead.pop()
                if entry.key in met or held.has_ability(entry):
                    continue
                met.add(entry.key)
                grants = entry.granted
                _gain_itself(entry, held, gains)
                self._gain_traits(grants, held, gains)
                _gain_the_rest(grants, held, gains)
                keys = [*grants.entries, *self._core_abilities(entry)]
                ahead += [self.things[key] for key in reversed(keys) if key in self.things]
        return gains

    def _core_abilities(self, entry: LibraryEntry) -> list[str]:
        """A class's abilities without a tier, but for those that a choice or an advance gives."""
        if entry.kind != Kind.CLASS:
            return []
        own = [each for each in self.things.values() if each.class_key == entry.key]
        given = {key for choice in entry.offered for key in choice.entries}
        given |= {
            key for each in own if each.tier or each.key in given for key in each.granted.entries
        }
        return [each.key for each in own if not each.tier and each.key not in given]

    def _gain_traits(self, grants: Grants, held: Holdings, gains: Gains) -> None:
        for kind, names in ((TraitKind.SKILL, grants.skills), (TraitKind.DOMAIN, grants.domains)):
            for name in names:
                trait = match_trait(self._traits, kind, name)
                if trait is None:
                    gains.skipped += [] if name in gains.skipped else [name]
                elif trait.pk in held.traits:
                    _gain_line(Item(kind=ItemKind.MASTERY, name=trait.name), held, gains)
                else:
                    held.traits.add(trait.pk)
                    gains.traits.append(trait)


def _gain_itself(entry: LibraryEntry, held: Holdings, gains: Gains) -> None:
    if entry.kind in (Kind.CLASS, Kind.ABILITY):
        held.keys.add(entry.key)
        gains.keys.append(entry.key)
    if kind := ITEM_KINDS.get(entry.kind):
        rules = values_of(entry, LineRules)
        _gain_line(Item(kind=kind, name=entry.name, description=entry.text, **rules), held, gains)


def _gain_line(item: Item, held: Holdings, gains: Gains) -> None:
    line = (item.kind, name_key(item.name))
    if item.kind not in _SINGLE or line not in held.lines:
        held.lines.add(line)
        (gains.masteries if item.kind == ItemKind.MASTERY else gains.items).append(item)


def _gain_the_rest(grants: Grants, held: Holdings, gains: Gains) -> None:
    for kind, names in ((ItemKind.MASTERY, grants.masteries), (ItemKind.BOND, grants.bonds)):
        for name in names:
            _gain_line(Item(kind=kind, name=name), held, gains)
    _add_up(grants.free_slots, held.free_slots, gains.free_slots, limits.BOXES)
    _add_up(grants.abilities, held.abilities, gains.abilities, limits.ABILITY)
    armour = min(grants.armour, limits.BOXES - held.armour)
    held.armour += armour
    gains.armour += armour
    longer = with_refresh(held.refresh, [grants.refresh])
    if grants.refresh not in held.refresh and len(longer) <= limits.DESCRIPTION:
        held.refresh = longer
        gains.refresh.append(grants.refresh)


def _add_up(
    granted: dict[Any, int], held: dict[Any, int], gained: dict[Any, int], most: int
) -> None:
    for name, number in granted.items():
        if more := min(number, most - held.get(name, 0)):
            held[name] = held.get(name, 0) + more
            gained[name] = gained.get(name, 0) + more


def with_refresh(text: str, further: list[str]) -> str:
    return "\n".join(filter(None, [text, *further]))
