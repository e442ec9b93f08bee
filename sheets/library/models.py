"""An entry of the library, its row in the export, and who may know of it.

Entries name each other by `key`, which stays the same in a pack, a copy and an exported campaign.
A key that names nothing is passed over.
"""

import secrets
from collections.abc import Collection
from itertools import chain, count
from typing import Annotated, Any, Literal

import msgspec
from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec import Meta

from campaigns import limits
from campaigns.access import Path, Target, Viewer
from campaigns.models import Campaign
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import ForGms, Undoable
from campaigns.stored.values import (
    Ability,
    Boxes,
    Damage,
    Description,
    EventNumber,
    Id,
    MaxToughness,
    Name,
    OptionalName,
    Record,
)
from rules.checks import MAX_DIFFICULTY
from rules.effects import Lasts
from rules.npcs import PRESETS
from rules.stress import Track
from sheets.core.rows import ItemRuleValues, NpcWeapon
from sheets.models import ItemKind, ItemRules

MOST_GRANTED = 30
MOST_CHOICES = 5
LONGEST_KEY = 80
# In place of a track, for the fallout of a bond.
BOND = "bond"


class Kind(models.TextChoices):
    CLASS = "class", pgettext_lazy("library", "Class")
    BACKGROUND = "background", pgettext_lazy("library", "Background")
    ABILITY = "ability", pgettext_lazy("library", "Ability")
    EQUIPMENT = "equipment", pgettext_lazy("library", "Equipment")
    WEAPON = "weapon", pgettext_lazy("library", "Weapon")
    FALLOUT = "fallout", pgettext_lazy("library", "Fallout")
    OPPONENT = "opponent", pgettext_lazy("library", "Opponent")


class Tier(models.TextChoices):
    LOW = "low", pgettext_lazy("tier", "low")
    MEDIUM = "medium", pgettext_lazy("tier", "medium")
    HIGH = "high", pgettext_lazy("tier", "high")


# The kinds that become a line on a sheet. Only these can be granted or offered as a choice.
ITEM_KINDS: dict[str, ItemKind] = {
    Kind.ABILITY: ItemKind.CLASS_ABILITY,
    Kind.EQUIPMENT: ItemKind.EQUIPMENT,
    Kind.WEAPON: ItemKind.WEAPON,
}
# What an opponent and an NPC have alike.
NPC_FIELDS = ("skill", "armour", "relevant", "weapon")
# What each kind has besides its name, its text and `hidden`.
FIELDS_OF: dict[str, tuple[str, ...]] = {
    Kind.CLASS: ("grants", "choices"),
    Kind.BACKGROUND: ("grants", "choices"),
    Kind.ABILITY: ("class_key", "tier", "grants", "effects", "uses", "per", "price"),
    Kind.EQUIPMENT: ("grants", "effects", "uses", "per", "price"),
    Kind.WEAPON: ("damage", "tags", "grants", "effects"),
    Kind.FALLOUT: ("track", "severity", "effects", "lasts"),
    Kind.OPPONENT: ("toughness", *NPC_FIELDS),
}

Key = Annotated[str, Meta(max_length=LONGEST_KEY)]
Keys = Annotated[list[Key], Meta(max_length=MOST_GRANTED)]
Names = Annotated[list[Name], Meta(max_length=MOST_GRANTED)]
# Points in the four abilities that give toughness.
AbilityName = Literal["endurance", "strength", "resilience", "willpower"]
AbilityPoints = dict[AbilityName, Ability]


class Grants(Record, kw_only=True, omit_defaults=True):
    """What gaining an entry writes onto a sheet."""

    skills: Names = []
    domains: Names = []
    masteries: Names = []
    free_slots: dict[Track, Boxes] = {}
    armour: Boxes = 0
    abilities: AbilityPoints = {}
    bonds: Names = []
    refresh: Description = ""
    entries: Keys = []


class EntryChoice(Record):
    """The player takes one of these entries."""

    name: Name
    entries: Keys = []


def new_key() -> str:
    return f"own/{secrets.token_hex(8)}"


class LibraryEntry(ItemRules):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY, default=new_key)
    # The name of the pack that brought it.
    pack = models.CharField(max_length=limits.NAME, blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    name = models.CharField(max_length=limits.NAME)
    text = models.TextField(blank=True)
    class_key = models.CharField(max_length=LONGEST_KEY, blank=True)
    tier = models.CharField(max_length=16, choices=Tier, blank=True)
    grants = models.JSONField(default=dict)
    choices = models.JSONField(default=list)
    damage = models.CharField(max_length=2, default="1")
    # Fallout without a track or a severity fits any.
    track = models.CharField(max_length=16, blank=True)
    severity = models.CharField(max_length=16, blank=True)
    lasts = models.CharField(max_length=16, default=Lasts.RESOLVED.value)
    toughness = models.PositiveSmallIntegerField(default=PRESETS["normal"])
    skill = models.PositiveSmallIntegerField(default=0)
    armour = models.PositiveSmallIntegerField(default=0)
    relevant = models.BooleanField(default=False)
    weapon = models.JSONField(null=True)
    hidden = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "kind"], name="library_by_kind")]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_entry_for_a_key")
        ]

    @property
    def subject(self) -> str:
        return f"libraryentry:{self.pk}"

    @property
    def granted(self) -> Grants:
        return msgspec.convert(self.grants, Grants)

    @property
    def offered(self) -> list[EntryChoice]:
        return msgspec.convert(self.choices, list[EntryChoice])

    def npc_values(self, taken: Collection[str]) -> dict[str, Any]:
        """For an NPC of this opponent, less its toughness. If its name is taken, it is numbered."""
        numbered = (f"{self.name[: limits.NAME - 5]} {number}" for number in count(2))
        name = next(name for name in chain([self.name], numbered) if name not in taken)
        copied = {field: getattr(self, field) for field in NPC_FIELDS}
        return {"name": name, "gm_notes": self.text, **copied}


class EntryValues(ItemRuleValues, kw_only=True, omit_defaults=True):
    """What a pack holds of an entry too."""

    kind: Kind
    name: Name
    text: Description = ""
    tier: Literal["", "low", "medium", "high"] = ""
    grants: Grants = msgspec.field(default_factory=Grants)
    choices: Annotated[list[EntryChoice], Meta(max_length=MOST_CHOICES)] = []
    damage: Damage = "1"
    track: Literal["", "blood", "mind", "silver", "shadow", "reputation", "bond"] = ""
    severity: Literal["", "minor", "moderate", "severe"] = ""
    lasts: Lasts = Lasts.RESOLVED
    toughness: MaxToughness = PRESETS["normal"]
    skill: Annotated[int, Meta(ge=0, le=MAX_DIFFICULTY)] = 0
    armour: Boxes = 0
    relevant: bool = False
    weapon: NpcWeapon | None = None
    hidden: ForGms[bool] = False


@stores(
    LibraryEntry,
    "library",
    limit=Limit("LIBRARY_ENTRIES", _("The library is full: the limit is %(limit)s entries.")),
)
class LibraryEntryRow(EntryValues, kw_only=True):
    id: Id
    key: Annotated[str, Meta(min_length=1, max_length=LONGEST_KEY)]
    pack: ForGms[OptionalName] = ""
    class_key: Key = ""
    removed: Undoable[bool] = False


class EarlierEntry(models.Model):
    """An entry as it was before the import `seq` changed it. One that was new has no `values`."""

    entry = models.ForeignKey(LibraryEntry, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()
    values = models.JSONField(null=True)


class EarlierValues(EntryValues, kw_only=True):
    pack: OptionalName = ""
    class_key: Key = ""
    removed: bool = False


@stores(EarlierEntry, "earlier_entries", parent="entry")
class EarlierEntryRow(Record, kw_only=True):
    id: Id
    entry: Id
    seq: EventNumber
    values: EarlierValues | None = None


def entries_in(campaign: Campaign) -> QuerySet[LibraryEntry]:
    return LibraryEntry.objects.filter(campaign=campaign, removed=False)


def opponents_in(campaign: Campaign) -> list[tuple[str, str]]:
    """The name and the text of each."""
    return list(entries_in(campaign).filter(kind=Kind.OPPONENT).values_list("name", "text"))


def entries_of(viewer: Viewer) -> QuerySet[LibraryEntry]:
    return entries_in(viewer.campaign) if viewer.is_gm else open_entries_in(viewer.campaign)


def open_entries_in(campaign: Campaign) -> QuerySet[LibraryEntry]:
    """Players see no opponent, nothing hidden, and no ability of a hidden class."""
    shown = entries_in(campaign).filter(hidden=False).exclude(kind=Kind.OPPONENT)
    classes = shown.filter(kind=Kind.CLASS).values("key")
    return shown.filter(Q(class_key="") | Q(class_key__in=classes))


def _find(viewer: Viewer, path: Path) -> LibraryEntry | None:
    return entries_of(viewer).filter(pk=path["id"]).first()


def _find_even_if_deleted(viewer: Viewer, path: Path) -> LibraryEntry | None:
    every = LibraryEntry.objects.filter(campaign=viewer.campaign, pk=path["id"])
    return every.first() if viewer.is_gm else _find(viewer, path)


ENTRY = Target(LibraryEntry, "campaign", _find)
ENTRY_OR_DELETED = Target(LibraryEntry, "campaign", _find_even_if_deleted)
