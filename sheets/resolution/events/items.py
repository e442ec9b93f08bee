"""What play does with abilities, gear and bonds, as the log records it."""

from collections.abc import Iterable
from typing import Annotated

from django.utils.translation import gettext as _

from campaigns.log.events import (
    Ref,
    Topic,
    UndoableEvent,
    Value,
    nothing,
    state_of,
)
from campaigns.stored.field_rules import (
    HiddenWhileSecret,
    MostItems,
    Within,
)
from rules.checks import MAX_DIFFICULTY, Outcome
from rules.expressions import MAX_DICE
from rules.stress import Severity
from sheets.core import labels
from sheets.core.events import CharacterRef, Difficulty, Face, FalloutRef, Hit, ItemRef, PromptRef

_TEMPLATE = "resolution/log/items.html"


def _names(character: Ref, thing: Ref) -> dict[str, object]:
    return {"character": character.name, "item": thing.name, "bond": thing.name}


class ItemUsed(UndoableEvent):
    kind = "item_used"
    topic = Topic.ROLLS
    template = _TEMPLATE
    relies_on = nothing

    character: CharacterRef
    item: ItemRef
    text: str

    def moment(self) -> str:
        return _("%(character)s uses %(item)s.") % _names(self.character, self.item)


class Refilled(UndoableEvent):
    """One thing by hand, or without an `item` everything, as a session starts."""

    kind = "refilled"
    topic = Topic.RECOVERY
    template = _TEMPLATE
    relies_on = nothing

    character: CharacterRef | None = None
    item: ItemRef | None = None

    def contradiction(self) -> str | None:
        return "item" if bool(self.item) != bool(self.character) else None

    def moment(self) -> str:
        if not (self.character and self.item):
            return ""
        return _("%(character)s can use %(item)s again.") % _names(self.character, self.item)


class SceneClosed(UndoableEvent):
    """Offers of help, and effects that waited for a check, end with the session."""

    kind = "scene_closed"
    topic = Topic.TABLE
    template = _TEMPLATE
    relies_on = nothing


class FavourAsked(UndoableEvent):
    kind = "favour"
    topic = Topic.ROLLS
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    expertise: bool
    home: bool
    mastery: bool
    difficulty: Difficulty
    pool: Annotated[int, Within(1 - MAX_DIFFICULTY, MAX_DICE)]
    dice: Annotated[list[Face], MostItems(MAX_DICE)]
    shift: int
    outcome: Outcome
    cost: PromptRef | None

    def moment(self) -> str:
        values = _names(self.character, self.bond) | {"outcome": labels.OUTCOME[self.outcome]}
        return _("%(character)s asks %(bond)s for a favour: %(outcome)s.") % values

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.bond, "removed")


class BondStressed(UndoableEvent):
    kind = "bond_stress"
    topic = Topic.HARM
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    amount: int
    hit: HiddenWhileSecret[Hit]
    stress: int

    def moment(self) -> str:
        values = _names(self.character, self.bond) | {"amount": self.amount}
        return _("%(bond)s takes %(amount)s stress for %(character)s.") % values

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.bond, "removed")


class BondTested(UndoableEvent):
    """`stress` is what the bond has afterwards."""

    kind = "bond_test"
    topic = Topic.HARM
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    tested_total: int
    test_roll: Face
    fallout: FalloutRef | None
    severity: Severity | None
    fallout_waived: bool
    stress: int

    def contradiction(self) -> str | None:
        return "fallout" if bool(self.fallout) != bool(self.severity) else None

    def moment(self) -> str:
        names = _names(self.character, self.bond)
        if self.severity is None:
            return _("%(bond)s takes no fallout from the favours for %(character)s.") % names
        values = names | {"severity": labels.FALLOUT[self.severity]}
        return _("The favours for %(character)s come home to %(bond)s: %(severity)s.") % values

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.bond, "removed", "stress")


class FavourReturned(UndoableEvent):
    kind = "favour_returned"
    topic = Topic.RECOVERY
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    hit: Hit
    removed: int
    stress: int

    def moment(self) -> str:
        return _("%(character)s returns a favour to %(bond)s.") % _names(self.character, self.bond)

    def relies_on(self) -> Iterable[Value]:
        return state_of(self.bond, "removed", "stress")
