"""Stress, damage and fallout, and a sheet that is set by hand."""

from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from campaigns.log.events import (
    EarlierEvent,
    Ref,
    Topic,
    UndoableEvent,
    nothing,
)
from campaigns.stored.field_rules import (
    HiddenWhileSecret,
    MostItems,
    To,
)
from rules.stress import Severity, Track
from sheets.core.events import (
    CharacterRef,
    CompanionRef,
    FalloutRef,
    HarmPoints,
    Hit,
    PromptRef,
    WoundRef,
)
from sheets.resolution.events.checks import Weapon


class StressGiven(UndoableEvent):
    kind = "stress"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    relies_on = nothing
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
    # The marks that `tested_total` leaves out.
    on_free_slots: int = 0

    def contradiction(self) -> str | None:
        return "fallout" if self.fallout and None in (self.severity, self.tested_total) else None


class DamageGiven(UndoableEvent):
    kind = "damage"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    relies_on = nothing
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
    relies_on = nothing
    character: CharacterRef
    companion: CompanionRef
    amount: HarmPoints
    hit: Hit
    toughness: int

    def moment(self) -> str:
        return "" if self.toughness else _("%(name)s is out.") % {"name": self.companion.name}


class FalloutTraded(UndoableEvent):
    """In place of new fallout: an old one raised to `severity`, or two of that `severity`."""

    kind = "fallout_traded"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    relies_on = nothing

    character: CharacterRef
    fallout: Annotated[list[FalloutRef], MostItems(2)]
    severity: Severity
    raised: bool

    def moment(self) -> str:
        names = {"name": self.character.name}
        if self.raised:
            return _("Instead, old fallout of %(name)s grows worse.") % names
        return _("Instead, %(name)s takes two lesser fallouts.") % names


class SetValue(msgspec.Struct):
    field: str
    before: bool | int | str
    after: bool | int | str


class SetByHand(UndoableEvent):
    """`target` is the character or a row of their sheet."""

    kind = "by_hand"
    topic = Topic.HARM
    template = "resolution/log/harm.html"
    relies_on = nothing
    character: CharacterRef
    target: Annotated[Ref, To("character", "fallout", "wound", "companion", "item")]
    values: list[SetValue]
    total: int
