"""The file of a whole campaign: a list for each table, and the log.

Ids count from 1 in each list and mean nothing outside the file.
"""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType, field

from campaigns.models import Audience, Role, TraitKind
from rules.checks import MAX_DIFFICULTY
from rules.dice import Die
from rules.settings import (
    BASE_TOUGHNESS_RANGE,
    DEFAULTS,
    FalloutOn,
    MalusWeight,
    OutAt,
    WoundAt,
)
from rules.stress import Track
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.models import PromptKind
from sheets.transfer.character_file import (
    CharacterValues,
    CompanionValues,
    FalloutLine,
    ItemLine,
    StateLine,
    WoundLine,
)
from sheets.transfer.values import (
    Boxes,
    Description,
    Id,
    Marks,
    MaxToughness,
    Moment,
    Name,
    Notes,
    Points,
    Record,
)

CAMPAIGN_FORMAT = "zwielicht-campaign"
# The id by which the log names an item or a trait that has been deleted for good.
GONE = 0

_LOWEST_BASE, _HIGHEST_BASE = BASE_TOUGHNESS_RANGE


class CampaignRow(Record, kw_only=True):
    name: Name
    toughness: bool = DEFAULTS.toughness
    base_toughness: Annotated[int, Meta(ge=_LOWEST_BASE, le=_HIGHEST_BASE)] = (
        DEFAULTS.base_toughness
    )
    fallout_on: FalloutOn = DEFAULTS.fallout_on
    wound_at: WoundAt = DEFAULTS.wound_at
    out_at: OutAt = DEFAULTS.out_at
    malus: MalusWeight = DEFAULTS.malus


class MemberRow(Record, kw_only=True):
    id: Id
    name: Name
    role: Role = Role.PLAYER
    removed: bool = False


class TraitRow(Record, kw_only=True):
    id: Id
    kind: TraitKind
    name: Name


class CharacterRow(CharacterValues, kw_only=True):
    id: Id
    owner: Id | None = None
    removed: bool = False


class CharacterTraitRow(Record, kw_only=True):
    character: Id
    trait: Id


class PortraitRow(Record, kw_only=True):
    character: Id
    image: bytes


class TrackRow(Record, kw_only=True):
    id: Id
    character: Id
    track: Track
    marks: Marks = 0
    free_slots: Boxes = 0


class ItemRow(ItemLine, kw_only=True):
    id: Id
    character: Id


class FalloutRow(FalloutLine, kw_only=True):
    id: Id
    character: Id
    origin: Id | None = None
    removed: bool = False


class WoundRow(WoundLine, kw_only=True):
    id: Id
    character: Id
    origin: Id | None = None
    removed: bool = False


class CompanionRow(CompanionValues, kw_only=True):
    id: Id
    character: Id
    removed: bool = False


class StateRow(StateLine, kw_only=True):
    id: Id
    companion: Id
    removed: bool = False


class NpcRow(Record, kw_only=True):
    id: Id
    name: Name
    max_toughness: MaxToughness
    toughness_lost: Points = 0
    skill: Annotated[int, Meta(ge=0, le=MAX_DIFFICULTY)] = 0
    armour: Boxes = 0
    armour_marked: Boxes = 0
    relevant: bool = False
    gm_notes: Notes = ""
    wound_bonus: Annotated[int, Meta(ge=0, le=max(CHARACTER_DIE_SIZES))] = 0
    wound_description: Description = ""
    wound_put_off: bool = False
    last_attacker: Id | None = None
    fate: Literal["", "dead", "unconscious", "other"] = ""
    fate_words: Description = ""
    hidden: bool = True
    put_away: bool = False
    removed: bool = False


class PromptRow(Record, kw_only=True):
    id: Id
    kind: PromptKind
    character: Id | None = None
    npc: Id | None = None
    origin: Id
    removed: bool = False


class SessionRow(Record, kw_only=True):
    id: Id
    name: Name
    first_seq: Id
    last_seq: Id | None = None
    started_at: Moment


class ChangeRow(Record):
    object: str
    id: Id
    field: str
    before: Any = None
    after: Any = None
    most: Points | UnsetType = UNSET


class EventRow(Record, kw_only=True, omit_defaults=True):
    seq: Id
    kind: str
    at: Moment
    actor: Id | None = None
    audience: Audience
    insider: Id | None = None
    follows: Id | None = None
    data: dict[str, Any] = field(default_factory=dict)
    rolled: list[Die] = []
    changes: list[ChangeRow] = []
    touched: list[str] = []


class CampaignFile(Record, kw_only=True):
    format: str
    format_version: int
    campaign: CampaignRow
    # The seat that an importer takes.
    exported_by: Id | None = None
    members: list[MemberRow]
    traits: list[TraitRow] = []
    characters: list[CharacterRow] = []
    character_traits: list[CharacterTraitRow] = []
    portraits: list[PortraitRow] = []
    tracks: list[TrackRow] = []
    items: list[ItemRow] = []
    fallout: list[FalloutRow] = []
    wounds: list[WoundRow] = []
    companions: list[CompanionRow] = []
    companion_states: list[StateRow] = []
    npcs: list[NpcRow] = []
    prompts: list[PromptRow] = []
    sessions: list[SessionRow] = []
    events: list[EventRow] = []
