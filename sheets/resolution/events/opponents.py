"""What happens to an NPC in a fight."""

from collections.abc import Iterable
from typing import Annotated

from django.utils.translation import gettext as _

from campaigns.log.events import (
    Topic,
    UndoableEvent,
    Value,
    nothing,
    state_of,
)
from campaigns.stored.field_rules import (
    ForGms,
    HiddenWhileSecret,
    OneOf,
)
from sheets.core import labels
from sheets.core.events import (
    STANDING,
    CharacterRef,
    CompanionRef,
    Face,
    HarmPoints,
    Hit,
    NpcRef,
)
from sheets.models import Fate
from sheets.resolution.events.harm import SetValue


class NpcsRested(UndoableEvent):
    kind = "npcs_rested"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"

    npcs: list[NpcRef]

    def moment(self) -> str:
        names = ", ".join(npc.name for npc in self.npcs)
        return _("Back at full strength: %(names)s") % {"names": names}

    def relies_on(self) -> Iterable[Value]:
        for npc in self.npcs:
            yield from state_of(npc, "toughness_lost", "armour_marked")


class NpcSetByHand(UndoableEvent):
    kind = "npc_by_hand"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    relies_on = nothing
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

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.companion, STANDING)


class NpcWounded(UndoableEvent):
    kind = "npc_wound"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    relies_on = nothing
    npc: NpcRef
    causer: CharacterRef | None
    description: str
    sides: Face
    bonus: int

    def moment(self) -> str:
        return labels.wounded(self.npc.name, self.description)


class NpcWoundPutOff(UndoableEvent):
    kind = "npc_wound_put_off"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    npc: NpcRef

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.npc, "wound_put_off")


class FateChosen(UndoableEvent):
    kind = "fate"
    topic = Topic.OPPONENTS
    template = "resolution/log/opponents.html"
    relies_on = nothing
    npc: NpcRef
    fate: Annotated[str, OneOf(Fate.values)]
    words: str

    def moment(self) -> str:
        values = {"name": self.npc.name, "text": labels.fate(self.fate, self.words)}
        return _("The fate of %(name)s: %(text)s") % values
