"""Checks, requests for them, and offers of help."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.log.events import (
    EarlierEvent,
    MemberRef,
    Ref,
    Topic,
    UndoableEvent,
    Value,
    nothing,
    state_of,
)
from campaigns.models import Trait
from campaigns.stored.field_rules import (
    ForGms,
    MostItems,
    OneOf,
    To,
    Within,
)
from rules.checks import MAX_EXTRA_DICE, Outcome
from rules.effects import EffectKind
from rules.expressions import MAX_DICE
from rules.stress import Track
from rules.toughness import WOUND_PLACES
from sheets.core.events import (
    PLACE,
    STANDING,
    TREATABLE,
    CharacterRef,
    Difficulty,
    Face,
    GivenAmount,
    ItemRef,
    NpcRef,
    PromptRef,
    Treatment,
    WoundRef,
    having_bonus,
)

# No sheet has so many effects.
_MOST_HARDER = 99_999

TOUGHNESS = "toughness"
HARM_TARGETS = [*(track.value for track in Track), TOUGHNESS]


class Stakes(msgspec.Struct, frozen=True):
    """What a requested check will cost, if it has a cost and the GM settles it so."""

    track: Annotated[str, OneOf(HARM_TARGETS)]
    amount: GivenAmount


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
    # A roll can be known to more people than the request whose note and stakes it repeats.
    note: ForGms[str] = ""
    after: PromptRef | None = None
    stakes: ForGms[Stakes | None] = None

    def relies_on(self) -> Iterable[Value]:
        yield from state_of(self.npc, *PLACE, STANDING, having_bonus(self.wound_bonus))
        for malus in self.maluses:
            yield from state_of(malus.wound, "removed", "malus")
        for effect in self.effects:
            yield from state_of(effect.source, "removed")
        if self.weapon:
            yield from state_of(self.weapon.item, "has_attacked", "spent")
        if self.treatment:
            yield from state_of(self.treatment.wound, *TREATABLE)
        yield from state_of(self.after, "removed")

    @property
    def open_bonus(self) -> int:
        """That of a critical success outside an attack, for the GM to give."""
        is_offered = self.outcome is Outcome.CRITICAL_SUCCESS and not self.weapon
        return self.dice.count(10) if is_offered else 0


class Rolled(msgspec.Struct):
    """Reads what a check and a favour have in common."""

    pool: int
    dice: list[int]
    outcome: Outcome

    @property
    def doubles_the_cost(self) -> bool:
        return self.outcome.cost_factor == 2


class HelpOffered(UndoableEvent):
    kind = "help_offered"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"
    relies_on = nothing

    helper: CharacterRef
    character: CharacterRef

    def moment(self) -> str:
        names = {"helper": self.helper.name, "name": self.character.name}
        return _("%(helper)s offers to help %(name)s.") % names


class HelpWithdrawn(UndoableEvent):
    kind = "help_withdrawn"
    topic = Topic.ROLLS
    template = "resolution/log/rolls.html"
    relies_on = nothing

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
    stakes: Stakes | None = None

    def relies_on(self) -> Iterable[Value]:
        yield from state_of(self.npc, *PLACE, STANDING)
        if self.treatment:
            yield from state_of(self.treatment.wound, *TREATABLE)

    def present_names(self, traits: Iterable[Trait]) -> dict[str, str]:
        """Its `skill` and its `domain`, which may have been renamed since."""
        ids = {trait.id for trait in self.traits}
        return {trait.kind: trait.name for trait in traits if trait.pk in ids}
