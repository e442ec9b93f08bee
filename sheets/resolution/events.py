"""Checks, harm, fights and recovery, as the log records them."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.log.events import EarlierEvent, MemberRef, Ref, Topic, UndoableEvent
from campaigns.stored.field_rules import (
    ForGms,
    HiddenWhileSecret,
    MostItems,
    OneOf,
    To,
    Within,
)
from rules.checks import MAX_EXTRA_DICE, Outcome
from rules.dice import AMOUNT_DICE, Amount
from rules.effects import EffectKind
from rules.expressions import MAX_DICE
from rules.stress import Severity, Track
from rules.toughness import WOUND_PLACES, Malus
from sheets.core.events import (
    CharacterRef,
    CompanionRef,
    Difficulty,
    Face,
    FalloutRef,
    GivenAmount,
    HarmPoints,
    Hit,
    ItemRef,
    NpcRef,
    PromptRef,
    WoundRef,
)
from sheets.models import Fate

# No sheet has so many effects.
_MOST_HARDER = 99_999


class Weapon(msgspec.Struct, frozen=True, omit_defaults=True):
    """Without a name, it is bare hands, or `words`. Only one with tags or effects has an `item`."""

    name: str
    damage: GivenAmount
    tags: Annotated[list[str], MostItems(limits.TAGS)] = []
    item: ItemRef | None = None
    words: bool = False


class Why(StrEnum):
    """Where an effect on a check comes from."""

    SHEET = "sheet"
    USED = "used"
    WEAPON = "weapon"
    SURPRISE = "surprise"
    BOND = "bond"
    LEADER = "leader"
    REQUEST = "request"
    ADDED = "added"


class CountedEffect(msgspec.Struct, frozen=True):
    """`place` counts the effects of its `source` from 0."""

    kind: EffectKind
    why: Why
    name: str = ""
    source: Annotated[Ref, To("item", "fallout")] | None = None
    place: int = 0
    skill: str = ""
    domain: str = ""
    ticked: bool = False

    @property
    def key(self) -> str:
        return f"{self.source.object}:{self.source.id}:{self.place}" if self.source else ""


class Helper(msgspec.Struct):
    character: CharacterRef
    cost: PromptRef | None


class RolledMalus(msgspec.Struct):
    wound: WoundRef
    sides: Face
    face: Face
    value: int


class Treatment(msgspec.Struct):
    """`malus` is the wound's step afterwards, and `sides` that step's die."""

    patient: CharacterRef
    wound: WoundRef
    malus: Malus
    sides: Face | None


class CheckRolled(UndoableEvent):
    kind = "check"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"
    character: CharacterRef
    skill: str
    domain: str
    mastery: str
    extra_dice: Annotated[list[str], MostItems(MAX_EXTRA_DICE)]
    difficulty: Difficulty
    npc: NpcRef | None
    weapon: Weapon | None
    pool: Annotated[int, Within(-_MOST_HARDER, MAX_DICE)]
    dice: Annotated[list[Face], MostItems(MAX_DICE)]
    wound_bonus: int
    maluses: Annotated[list[RolledMalus], MostItems(WOUND_PLACES)]
    value: int
    shift: int
    outcome: Outcome
    bonus_damage: Annotated[int, Within(0, MAX_DICE)]
    treatment: Treatment | None
    # The prompts that it answered and opened.
    request: PromptRef | None
    cost: PromptRef | None
    attack: PromptRef | None
    corrects: EarlierEvent | None
    # Here and below: it drops all corrections, and is no further one.
    as_original: bool = False
    effects: list[CountedEffect] = []
    helpers: Annotated[list[Helper], MostItems(MAX_EXTRA_DICE)] = []
    # The helpers' players, who know of a secret one.
    players: list[MemberRef] = []
    # The event that asked for it, with its note, and the prompt of whoever had to roll first.
    asked_in: EarlierEvent | None = None
    # A roll can be known to more people than the request whose note it repeats.
    note: ForGms[str] = ""
    after: PromptRef | None = None


class HelpOffered(UndoableEvent):
    kind = "help_offered"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"

    helper: CharacterRef
    character: CharacterRef

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        names = {"helper": data["helper"]["name"], "name": data["character"]["name"]}
        return _("%(helper)s offers to help %(name)s.") % names


class HelpWithdrawn(UndoableEvent):
    kind = "help_withdrawn"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"

    helper: CharacterRef
    character: CharacterRef


class RollRequested(UndoableEvent):
    kind = "roll_requested"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"
    characters: list[CharacterRef]
    skill: str
    domain: str
    difficulty: Difficulty
    npc: NpcRef | None
    secret: bool
    note: str
    treatment: Treatment | None
    # The members who know of a secret one.
    players: list[MemberRef]
    leader: CharacterRef | None = None
    effects: list[EffectKind] = []
    # The skill and the domain themselves, which may be renamed before the roll.
    traits: Annotated[list[Annotated[Ref, To("trait")]], MostItems(2)] = []


class StressGiven(UndoableEvent):
    kind = "stress"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    character: CharacterRef
    track: Track
    amount: HarmPoints
    hit: HiddenWhileSecret[Hit]
    pierced: bool
    caught: int
    tested_total: int | None
    test_roll: HiddenWhileSecret[int | None]
    fallout: FalloutRef | None
    severity: Severity | None
    fallout_waived: bool
    removed: dict[Track, int]
    total: int
    cost: HiddenWhileSecret[PromptRef | None]
    corrects: EarlierEvent | None
    spread: dict[Track, int]
    as_original: bool = False
    weapon: HiddenWhileSecret[Weapon | None] = None

    def contradiction(self) -> str | None:
        return "fallout" if self.fallout and None in (self.severity, self.tested_total) else None


class DamageGiven(UndoableEvent):
    kind = "damage"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    character: CharacterRef
    amount: HarmPoints
    hit: HiddenWhileSecret[Hit]
    toughness: int
    max_toughness: int
    wound: WoundRef | None
    out: bool
    cost: HiddenWhileSecret[PromptRef | None]
    corrects: EarlierEvent | None
    as_original: bool = False
    weapon: HiddenWhileSecret[Weapon | None] = None


class CompanionDamaged(UndoableEvent):
    kind = "companion_damage"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    character: CharacterRef
    companion: CompanionRef
    amount: HarmPoints
    hit: Hit
    toughness: int


class FalloutResolved(UndoableEvent):
    kind = "fallout_resolved"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef
    fallout: FalloutRef
    ran_out: bool = False


class FalloutTraded(UndoableEvent):
    """In place of new fallout: an old one raised to `severity`, or two of that `severity`."""

    kind = "fallout_traded"
    topic = Topic.HARM
    template = "resolution/log/harm.html"

    character: CharacterRef
    fallout: Annotated[list[FalloutRef], MostItems(2)]
    severity: Severity
    raised: bool

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        names = {"name": data["character"]["name"]}
        if data["raised"]:
            return _("Instead, old fallout of %(name)s grows worse.") % names
        return _("Instead, %(name)s takes two lesser fallouts.") % names


class Way(StrEnum):
    RELIEF = "relief"
    REFRESH = "refresh"
    LAY_LOW = "lay_low"
    TREATMENT = "treatment"
    REGENERATION = "regeneration"
    FAVOUR = "return_favour"


class Asked(UndoableEvent):
    kind = "asked"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef
    way: Way
    note: str
    track: Track | None = None
    amount: Annotated[Amount | None, Within(1, limits.AMOUNT), OneOf(AMOUNT_DICE)] = None
    spread: dict[Track, int] = msgspec.field(default_factory=dict)
    wound: WoundRef | None = None
    healer: CharacterRef | None = None
    bond: ItemRef | None = None


class StressRemoved(UndoableEvent):
    kind = "stress_removed"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef
    way: Way
    hit: Hit
    removed: dict[Track, int]
    total: int


class LaidLow(UndoableEvent):
    kind = "laid_low"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    characters: list[CharacterRef]


class WorldNoted(UndoableEvent):
    kind = "world_noted"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    text: str


class NewScene(UndoableEvent):
    kind = "new_scene"
    topic = Topic.TABLE
    template = "sessions/log.html"
    hides_subjects = True
    name: str = ""


class Treated(UndoableEvent):
    kind = "treated"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    treatment: Treatment


class Regained(msgspec.Struct):
    """`sides` is None where the GM gave a number."""

    who: Annotated[Ref, To("character", "companion")]
    sides: Face | None
    came_to: int
    regained: int


class Regenerated(UndoableEvent):
    kind = "regeneration"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    regained: list[Regained]


class NpcsRested(UndoableEvent):
    kind = "npcs_rested"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"

    npcs: list[NpcRef]

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("Back at full strength: %(names)s") % {
            "names": ", ".join(npc["name"] for npc in data["npcs"])
        }


class BroughtBack(UndoableEvent):
    kind = "brought_back"
    topic = Topic.RECOVERY
    template = "resolution/log/recovery.html"
    character: CharacterRef


class SetValue(msgspec.Struct):
    field: str
    before: bool | int | str
    after: bool | int | str


class SetByHand(UndoableEvent):
    """`target` is the character or a row of their sheet."""

    kind = "by_hand"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    character: CharacterRef
    target: Annotated[Ref, To("character", "fallout", "wound", "companion", "item")]
    values: list[SetValue]
    total: int


class NpcSetByHand(UndoableEvent):
    kind = "npc_by_hand"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef
    values: ForGms[list[SetValue]]
    out: bool
    wound_bonus: int


class NpcDamaged(UndoableEvent):
    kind = "npc_damage"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef
    attacker: CharacterRef | None
    companion: CompanionRef | None
    amount: HarmPoints
    hit: HiddenWhileSecret[Hit]
    out: bool
    caught: ForGms[int]
    toughness: ForGms[int]
    physical: bool


class NpcWounded(UndoableEvent):
    kind = "npc_wound"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef
    causer: CharacterRef | None
    description: str
    sides: Face
    bonus: int


class NpcWoundPutOff(UndoableEvent):
    kind = "npc_wound_put_off"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef


class FateChosen(UndoableEvent):
    kind = "fate"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef
    fate: Annotated[str, OneOf(Fate.values)]
    words: str
