"""Advances that wait, what a character has from the library, and a player's own changes."""

from typing import Annotated, Literal

import msgspec
from django.db import models
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.access import Path, Target, Viewer
from campaigns.models import Campaign
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import Undoable
from campaigns.stored.values import (
    Damage,
    Description,
    EventNumber,
    Id,
    Moment,
    OptionalName,
    Record,
)
from sheets.core.rows import ItemRuleValues
from sheets.library.models import LONGEST_KEY, Key, Tier
from sheets.models import Character, SheetRow


class Advance(models.Model):
    """It is `removed` once it is spent. As its own subject, it stands in the way of no undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="advances")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    tier = models.CharField(max_length=16, choices=Tier)
    reason = models.TextField(blank=True)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"advance:{self.pk}"


@stores(Advance, "advances", limit=Limit("ADVANCES", _("At most %(limit)s advances can wait.")))
class AdvanceRow(Record, kw_only=True):
    id: Id
    character: Id
    tier: Tier
    reason: Description = ""
    removed: Undoable[bool] = False


def waiting_in(campaign: Campaign) -> QuerySet[Advance]:
    waiting = Advance.objects.filter(campaign=campaign, removed=False, character__removed=False)
    return waiting.select_related("character")


def _find(viewer: Viewer, path: Path) -> Advance | None:
    return waiting_in(viewer.campaign).filter(pk=path["id"]).first()


ADVANCE = Target(Advance, "campaign", _find)


class GainedEntry(SheetRow):
    """A class or an ability that a character has, however the sheet or the library renames it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    key = models.CharField(max_length=LONGEST_KEY)
    removed = models.BooleanField(default=False)


@stores(GainedEntry, "gained_entries", parent="character")
class GainedEntryRow(Record, kw_only=True):
    id: Id
    character: Id
    key: Key
    removed: Undoable[bool] = False


class SheetChange(SheetRow):
    """One value that a player has changed. `origin` is the number of that edit's event."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    what = models.CharField(max_length=16)
    name = models.CharField(max_length=limits.NAME, blank=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    at = models.DateTimeField(default=timezone.now)
    origin = models.PositiveIntegerField()
    seen = models.BooleanField(default=False)


class LineRules(ItemRuleValues, kw_only=True):
    """What a line of the sheet does in play."""

    damage: Damage = "1"


SheetNumber = Annotated[int, Meta(ge=0, le=limits.ABILITY)]
NUMBERS = ("skill", "domain", "free_slots", "armour", "ability", "die")
# None says that it was not on the sheet.
SheetValue = SheetNumber | Description | LineRules | None
What = Literal[
    "skill",
    "domain",
    "free_slots",
    "armour",
    "ability",
    "die",
    "refresh",
    "mastery",
    "weapon",
    "equipment",
    "class_ability",
    "bond",
]


@stores(
    SheetChange,
    "sheet_changes",
    parent="character",
    limit=Limit("SHEET_CHANGES", _("A sheet keeps its last %(limit)s changes.")),
)
class SheetChangeRow(Record, kw_only=True):
    id: Id
    character: Id
    what: What
    name: OptionalName = ""
    before: SheetValue = None
    after: SheetValue = None
    at: Moment
    origin: EventNumber
    seen: bool = False

    def __post_init__(self) -> None:
        """A number in quotation marks counts as one here too, although the field may hold text."""
        if self.what in NUMBERS:
            values = msgspec.convert(
                [self.before, self.after], list[SheetNumber | None], strict=False
            )
            self.before, self.after = values
