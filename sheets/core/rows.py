"""Characters, NPCs, prompts and sessions as stored things, with their rows in the export.

A row's base class holds what a single character's file has too.
"""

from typing import Annotated, Literal

from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.files.images import PortraitBytes
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import (
    AtMost,
    ForGms,
    Undoable,
)
from campaigns.stored.values import (
    Ability,
    Boxes,
    Damage,
    Description,
    DieSize,
    EventNumber,
    Id,
    LookedUpName,
    Marks,
    MaxToughness,
    Moment,
    Name,
    Notes,
    OptionalName,
    Points,
    Record,
    SmallMaximum,
    WoundPlace,
)
from rules.bonds import Level
from rules.checks import MAX_DIFFICULTY
from rules.effects import EffectKind, Lasts
from rules.gear import Per
from rules.stress import Severity, Track
from rules.toughness import CHARACTER_DIE_SIZES, CharacterDice, Malus
from sheets import models
from sheets.models import ItemKind, PromptKind

ArmourMarks = Annotated[Undoable[Boxes], AtMost("armour")]
ToughnessLost = Annotated[Undoable[Points], AtMost("max_toughness")]


AmountValue = Annotated[int, Meta(ge=1, le=limits.AMOUNT)] | Literal["d3", "d6", "d8"]
FateValue = Literal["", "dead", "unconscious", "other"]
Tags = Annotated[list[Name], Meta(max_length=limits.TAGS)]


class EffectLine(Record):
    """It names its skill and its domain, and follows when they are renamed."""

    kind: EffectKind
    skill: OptionalName = ""
    domain: OptionalName = ""

    def __post_init__(self) -> None:
        if self.kind == EffectKind.BLOCKS and not (self.skill or self.domain):
            raise ValueError("`blocks` needs a skill or a domain")


Effects = Annotated[list[EffectLine], Meta(max_length=limits.EFFECTS)]


class Price(Record):
    track: Track
    amount: AmountValue


class NpcWeapon(Record):
    name: Name
    damage: AmountValue
    tags: Tags = []


class CharacterValues(Record, kw_only=True):
    name: Name
    character_class: OptionalName = ""
    background: OptionalName = ""
    armour: Boxes = 0
    armour_marked: ArmourMarks = 0
    endurance: Ability = 0
    strength: Ability = 0
    resilience: Ability = 0
    willpower: Ability = 0
    smallest_die: DieSize = CharacterDice.smallest
    middle_die: DieSize = CharacterDice.middle
    largest_die: DieSize = CharacterDice.largest
    toughness_lost: Undoable[Points] = 0
    out: Undoable[bool] = False
    retired: Undoable[bool] = False
    fate: Undoable[FateValue] = ""
    fate_words: Undoable[Description] = ""
    absent: bool = False
    acted_for_bond: Undoable[bool] = False
    refresh_action: Description = ""
    notes: Notes = ""
    private_notes: Notes = ""
    gm_notes: ForGms[Notes] = ""


@stores(
    models.Character,
    "characters",
    limit=Limit("CHARACTERS", _("This campaign is full: the limit is %(limit)s characters.")),
)
class CharacterRow(CharacterValues, kw_only=True):
    id: Id
    owner: Id | None = None
    removed: Undoable[bool] = False
    purged: bool = False


@stores(models.Character.traits.through, "character_traits", parent="character")
class CharacterTraitRow(Record, kw_only=True):
    character: Id
    trait: Id


@stores(models.Portrait, "portraits", parent="character")
class PortraitRow(Record, kw_only=True):
    character: Id
    image: PortraitBytes


@stores(models.StressTrack, "tracks", parent="character")
class TrackRow(Record, kw_only=True):
    id: Id
    character: Id
    track: Track
    marks: Undoable[Marks] = 0
    free_slots: Boxes = 0


class ItemRuleValues(Record, kw_only=True):
    effects: Effects = []
    tags: Tags = []
    uses: SmallMaximum | None = None
    per: Per = Per.SCENE
    price: Price | None = None
    level: Level = Level.INDIVIDUAL


class ItemLine(ItemRuleValues, kw_only=True):
    kind: ItemKind
    name: LookedUpName
    description: Description = ""
    damage: Damage = "1"
    used: Undoable[Annotated[int, Meta(ge=0, le=limits.AMOUNT)]] = 0
    active: Undoable[bool] = False
    has_attacked: Undoable[bool] = False
    spent: Undoable[bool] = False
    stress: Undoable[Marks] = 0
    test_due: Undoable[bool] = False


@stores(
    models.Item,
    "items",
    parent="character",
    limit=Limit("ITEMS", _("The lists on a sheet hold at most %(limit)s lines.")),
    deleted_for_good=True,
)
class ItemRow(ItemLine, kw_only=True):
    id: Id
    character: Id
    page: Id | None = None
    removed: Undoable[bool] = False
    purged: bool = False


@stores(models.Offer, "offers")
class OfferRow(Record, kw_only=True):
    id: Id
    helper: Id
    character: Id
    origin: EventNumber
    passed_over: Undoable[bool] = False
    removed: Undoable[bool] = False


class FalloutValues(Record, kw_only=True):
    severity: Undoable[Severity]
    description: Description = ""
    resolved: Undoable[bool] = False
    effects: Effects = []
    lasts: Lasts = Lasts.RESOLVED


class FalloutLine(FalloutValues, kw_only=True):
    track: Track


@stores(models.Fallout, "fallout", parent="character")
class FalloutRow(FalloutValues, kw_only=True):
    id: Id
    character: Id
    track: Literal["", "blood", "mind", "silver", "shadow", "reputation"]
    bond: Id | None = None
    origin: EventNumber | None = None
    removed: Undoable[bool] = False

    def __post_init__(self) -> None:
        if bool(self.track) == bool(self.bond):
            raise ValueError("Fallout has either a `track` or a `bond`")


class WoundLine(Record, kw_only=True):
    place: WoundPlace
    description: Description = ""
    malus: Undoable[Malus] = Malus.LARGEST
    regenerated_since_treatment: Undoable[bool] = False


@stores(models.Wound, "wounds", parent="character")
class WoundRow(WoundLine, kw_only=True):
    id: Id
    character: Id
    origin: EventNumber | None = None
    removed: Undoable[bool] = False


class CompanionValues(Record, kw_only=True):
    name: Name
    max_toughness: SmallMaximum
    toughness_lost: ToughnessLost = 0


@stores(
    models.Companion,
    "companions",
    parent="character",
    limit=Limit("COMPANIONS", _("A character has at most %(limit)s companions.")),
)
class CompanionRow(CompanionValues, kw_only=True):
    id: Id
    character: Id
    removed: Undoable[bool] = False
    purged: bool = False


class StateLine(Record, kw_only=True):
    name: Name
    value: Annotated[Undoable[Points], AtMost("maximum")]
    maximum: SmallMaximum


@stores(
    models.CompanionState,
    "companion_states",
    parent="companion",
    limit=Limit("COMPANION_STATES", _("A companion has at most %(limit)s states.")),
)
class StateRow(StateLine, kw_only=True):
    id: Id
    companion: Id
    removed: Undoable[bool] = False
    purged: bool = False


@stores(
    models.Npc,
    "npcs",
    limit=Limit("NPCS", _("This campaign is full: the limit is %(limit)s NPCs.")),
)
class NpcRow(Record, kw_only=True):
    id: Id
    name: Name
    max_toughness: ForGms[MaxToughness]
    toughness_lost: ForGms[ToughnessLost] = 0
    skill: Annotated[int, Meta(ge=0, le=MAX_DIFFICULTY)] = 0
    armour: ForGms[Boxes] = 0
    armour_marked: ForGms[ArmourMarks] = 0
    relevant: ForGms[bool] = False
    weapon: ForGms[NpcWeapon | None] = None
    gm_notes: ForGms[Notes] = ""
    wound_bonus: Undoable[Annotated[int, Meta(ge=0, le=max(CHARACTER_DIE_SIZES))]] = 0
    wound_description: Undoable[Description] = ""
    wound_put_off: ForGms[Undoable[bool]] = False
    last_attacker: ForGms[Undoable[Id | None]] = None
    fate: Undoable[FateValue] = ""
    fate_words: Undoable[Description] = ""
    hidden: ForGms[Undoable[bool]] = True
    ready: ForGms[Undoable[bool]] = False
    put_away: ForGms[Undoable[bool]] = False
    removed: Undoable[bool] = False
    purged: bool = False


@stores(models.Prompt, "prompts")
class PromptRow(Record, kw_only=True):
    id: Id
    kind: PromptKind
    character: Id | None = None
    npc: Id | None = None
    origin: EventNumber
    removed: Undoable[bool] = False


@stores(models.GameSession, "sessions", deleted_for_good=True)
class SessionRow(Record, kw_only=True):
    id: Id
    name: Name
    first_seq: EventNumber
    last_seq: EventNumber | None = None
    started_at: Moment
    summary: Notes = ""
    prep: ForGms[Notes] = ""
