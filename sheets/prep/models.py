"""What a link in the prep led to before that was renamed."""

from typing import Annotated

from django.db import models
from msgspec import Meta

from campaigns.models import Campaign
from campaigns.stored import stores
from campaigns.stored.field_rules import ForGms
from campaigns.stored.values import Id, Record
from sheets.clocks.models import Clock
from sheets.journal.models import LONGEST_KEY
from sheets.models import Npc
from sheets.scenes.models import Scene


class FormerName(models.Model):
    """Of an NPC, a clock or a prepared scene. Only one that a link uses is kept."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=LONGEST_KEY)
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.CASCADE, null=True, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


@stores(FormerName, "former_names")
class FormerNameRow(Record, kw_only=True):
    id: Id
    key: ForGms[Annotated[str, Meta(max_length=LONGEST_KEY)]]
    npc: Id | None = None
    clock: Id | None = None
    scene: Id | None = None
