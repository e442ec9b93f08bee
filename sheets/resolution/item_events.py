"""What play does with abilities, gear and bonds, as the log records it."""

from typing import Annotated, Any

from django.utils.translation import gettext as _

from campaigns.log.events import Topic, UndoableEvent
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


def _names(data: dict[str, Any]) -> dict[str, Any]:
    return data | {key: data[key]["name"] for key in ("character", "item", "bond") if data.get(key)}


class ItemUsed(UndoableEvent):
    kind = "item_used"
    topic = Topic.ROLLS
    template = _TEMPLATE

    character: CharacterRef
    item: ItemRef
    text: str

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("%(character)s uses %(item)s.") % _names(data)


class Refilled(UndoableEvent):
    """One thing by hand, or without an `item` everything, as a session starts."""

    kind = "refilled"
    topic = Topic.RECOVERY
    template = _TEMPLATE

    character: CharacterRef | None = None
    item: ItemRef | None = None

    def contradiction(self) -> str | None:
        return "item" if bool(self.item) != bool(self.character) else None

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("%(character)s can use %(item)s again.") % _names(data) if data["item"] else ""


class SceneClosed(UndoableEvent):
    """Offers of help, and effects that waited for a check, end with the session."""

    kind = "scene_closed"
    topic = Topic.TABLE
    template = _TEMPLATE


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

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        values = _names(data) | {"outcome": labels.OUTCOME[data["outcome"]]}
        return _("%(character)s asks %(bond)s for a favour: %(outcome)s.") % values


class BondStressed(UndoableEvent):
    kind = "bond_stress"
    topic = Topic.HARM
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    amount: int
    hit: HiddenWhileSecret[Hit]
    stress: int

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("%(bond)s takes %(amount)s stress for %(character)s.") % _names(data)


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

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        if not data["fallout"]:
            return _("%(bond)s takes no fallout from the favours for %(character)s.") % _names(data)
        values = _names(data) | {"severity": labels.FALLOUT[data["severity"]]}
        return _("The favours for %(character)s come home to %(bond)s: %(severity)s.") % values


class FavourReturned(UndoableEvent):
    kind = "favour_returned"
    topic = Topic.RECOVERY
    template = _TEMPLATE

    character: CharacterRef
    bond: ItemRef
    hit: Hit
    removed: int
    stress: int

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        return _("%(character)s returns a favour to %(bond)s.") % _names(data)
