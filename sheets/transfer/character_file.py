"""The file of one character. It has no ids, so it fits into any campaign."""

from typing import Annotated

from msgspec import Meta, field

from campaigns import limits
from rules.stress import Severity, Track
from rules.toughness import WOUND_PLACES, CharacterDice, Malus
from sheets.models import ItemKind
from sheets.transfer.values import (
    Ability,
    Boxes,
    Damage,
    Description,
    DieSize,
    Marks,
    Name,
    Notes,
    OptionalName,
    Points,
    Record,
    SmallMaximum,
    WoundPlace,
)

CHARACTER_FORMAT = "zwielicht-character"
MOST_FALLOUT = 1_000


class ItemLine(Record, kw_only=True):
    kind: ItemKind
    name: Name
    description: Description = ""
    damage: Damage = "1"


class FalloutLine(Record, kw_only=True):
    severity: Severity
    track: Track
    description: Description = ""
    resolved: bool = False


class WoundLine(Record, kw_only=True):
    place: WoundPlace
    description: Description = ""
    malus: Malus = Malus.LARGEST
    regenerated_since_treatment: bool = False


class StateLine(Record, kw_only=True):
    name: Name
    value: Points
    maximum: SmallMaximum


class CompanionValues(Record, kw_only=True):
    name: Name
    max_toughness: SmallMaximum
    toughness_lost: Points = 0


class CompanionLine(CompanionValues, kw_only=True):
    states: Annotated[list[StateLine], Meta(max_length=limits.COMPANION_STATES)] = []


class CharacterValues(Record, kw_only=True):
    name: Name
    character_class: OptionalName = ""
    armour: Boxes = 0
    armour_marked: Boxes = 0
    endurance: Ability = 0
    strength: Ability = 0
    resilience: Ability = 0
    willpower: Ability = 0
    smallest_die: DieSize = CharacterDice.smallest
    middle_die: DieSize = CharacterDice.middle
    largest_die: DieSize = CharacterDice.largest
    toughness_lost: Points = 0
    out: bool = False
    absent: bool = False
    refresh_action: Description = ""
    notes: Notes = ""
    private_notes: Notes = ""
    gm_notes: Notes = ""


class Sheet(CharacterValues, kw_only=True):
    skills: Annotated[list[Name], Meta(max_length=limits.TRAITS)] = []
    domains: Annotated[list[Name], Meta(max_length=limits.TRAITS)] = []
    stress: dict[Track, Marks] = field(default_factory=dict)
    free_slots: dict[Track, Boxes] = field(default_factory=dict)
    items: Annotated[list[ItemLine], Meta(max_length=limits.ITEMS)] = []
    fallout: Annotated[list[FalloutLine], Meta(max_length=MOST_FALLOUT)] = []
    wounds: Annotated[list[WoundLine], Meta(max_length=WOUND_PLACES)] = []
    companions: Annotated[list[CompanionLine], Meta(max_length=limits.COMPANIONS)] = []
    portrait: bytes | None = None


class CharacterFile(Record):
    format: str
    format_version: int
    character: Sheet
