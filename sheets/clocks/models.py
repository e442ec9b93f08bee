"""A clock, its row in the export, and who may know of it."""

from typing import Annotated

from django.db import models
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.access import Target, Viewer
from campaigns.models import Campaign
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import (
    AtMost,
    ForGms,
    Undoable,
)
from campaigns.stored.values import Id, Name, Record

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 12


class Clock(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="clocks")
    name = models.CharField(max_length=limits.NAME)
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    hidden = models.BooleanField(default=True)
    put_away = models.BooleanField(default=False)
    # It runs on, but is no part of the present scene.
    elsewhere = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # Whose plan it is, such as a faction's.
    page = models.ForeignKey("sheets.Page", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                name="clock_segments_fit",
                condition=Q(
                    segments__range=(FEWEST_SEGMENTS, MOST_SEGMENTS), filled__lte=F("segments")
                ),
            )
        ]

    @property
    def subject(self) -> str:
        return f"clock:{self.pk}"

    @property
    def is_shown(self) -> bool:
        return not (self.hidden or self.put_away or self.removed)

    @property
    def is_a_plan(self) -> bool:
        """It belongs to a page, and so joins a scene only when a GM says so."""
        return self.page is not None and not self.page.removed


@stores(
    Clock,
    "clocks",
    limit=Limit("CLOCKS", _("This campaign is full: the limit is %(limit)s clocks.")),
)
class ClockRow(Record, kw_only=True):
    id: Id
    name: Name
    segments: Annotated[int, Meta(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)]
    filled: Annotated[
        Undoable[Annotated[int, Meta(ge=0, le=MOST_SEGMENTS)]], AtMost("segments")
    ] = 0
    hidden: ForGms[Undoable[bool]] = True
    put_away: ForGms[Undoable[bool]] = False
    elsewhere: Undoable[bool] = False
    removed: Undoable[bool] = False
    page: Id | None = None


def clocks_of(viewer: Viewer) -> QuerySet[Clock]:
    clocks = Clock.objects.filter(campaign=viewer.campaign, removed=False)
    return clocks if viewer.is_gm else clocks.filter(hidden=False, put_away=False)


def with_pages(clocks: QuerySet[Clock]) -> QuerySet[Clock]:
    """So that asking who sees their pages takes no query for each."""
    joined = clocks.select_related("page").defer("page__text", "page__gm_text")
    return joined.prefetch_related("page__readers")


CLOCK = Target(
    Clock, "campaign", lambda viewer, path: clocks_of(viewer).filter(pk=path["id"]).first()
)
