"""The file of one character. It has no ids, so it fits into any campaign."""

from typing import Annotated, Literal

from msgspec import Meta, field

from campaigns import limits
from campaigns.stored.values import (
    Boxes,
    Description,
    Marks,
    Name,
    Record,
)
from rules.stress import Track
from rules.toughness import WOUND_PLACES
from sheets.core.rows import (
    CharacterValues,
    CompanionValues,
    FalloutLine,
    FalloutValues,
    ItemLine,
    StateLine,
    WoundLine,
)

CHARACTER_FORMAT = "zwielicht-character"
MOST_FALLOUT = 1_000
MOST_GAINED = 1_000


class CompanionLine(CompanionValues, kw_only=True):
    states: Annotated[list[StateLine], Meta(max_length=limits.COMPANION_STATES)] = []


class BondFalloutLine(FalloutValues, kw_only=True):
    """`bond` is a place in the sheet's `items`, counted from 0."""

    bond: Annotated[int, Meta(ge=0)]


class AdvanceLine(Record, kw_only=True):
    tier: Literal["low", "medium", "high"]
    reason: Description = ""


class GainedLine(Record, kw_only=True):
    """A class or an ability of a library, by its key. `item` is an ability's place in `items`."""

    key: Annotated[str, Meta(max_length=80)]
    item: Annotated[int, Meta(ge=0)] | None = None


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
    bond_fallout: Annotated[list[BondFalloutLine], Meta(max_length=MOST_FALLOUT)] = []
    advances: Annotated[list[AdvanceLine], Meta(max_length=limits.ADVANCES)] = []
    gained_entries: Annotated[list[GainedLine], Meta(max_length=MOST_GAINED)] = []


class CharacterFile(Record):
    format: str
    format_version: int
    character: Sheet
