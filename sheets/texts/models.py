"""The versions of long texts, and since when a player may read a page."""

from typing import Annotated

from django.db import models
from django.db.models import QuerySet
from msgspec import Meta

from campaigns.models import Campaign, Member
from campaigns.stored import stores
from campaigns.stored.sizes import size_of
from campaigns.stored.values import LARGEST_NUMBER, EventNumber, Id, Moment, Notes, Record
from sheets.journal.links import Source
from sheets.journal.models import Page
from sheets.models import Character, GameSession, Npc
from sheets.scenes.models import Scene

# As a version's `until`, it lies before any event, so that only GMs read the version.
WITHDRAWN = 0


class TextVersion(models.Model):
    """Of a text of a page, a character, an NPC, a session or a scene, or else of the campaign.

    Who wrote one, and when, is not known if it came with an import or from an earlier release.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    field = models.CharField(max_length=16)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # Who had changed the same words.
    clashed_with = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # The first and the last save of its burst of typing.
    began_at = models.DateTimeField(null=True)
    at = models.DateTimeField(null=True)
    # The text is known to have read like this up to that event.
    until = models.PositiveIntegerField()
    # It stood before a large deletion, and is never thinned out.
    is_kept = models.BooleanField(default=False)
    size = size_of("text")
    text = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "member", "size"], name="version_sizes")]


class Admission(models.Model):
    """The event since which a player may read a page that was not always open to them."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "member"], name="one_admission")]


@stores(TextVersion, "text_versions")
class TextVersionRow(Record, kw_only=True):
    id: Id
    page: Id | None = None
    character: Id | None = None
    npc: Id | None = None
    session: Id | None = None
    scene: Id | None = None
    field: Annotated[str, Meta(max_length=16)]
    member: Id | None = None
    clashed_with: Id | None = None
    began_at: Moment | None = None
    at: Moment | None = None
    until: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
    is_kept: bool = False
    text: Notes = ""


@stores(Admission, "admissions", parent="page")
class AdmissionRow(Record, kw_only=True):
    id: Id
    page: Id
    member: Id
    seq: EventNumber


def columns_of(source: Source) -> dict[str, int | str | None]:
    """By which a version names its text."""
    rows = {name: value for name, value in source.columns.items() if name != "seq"}
    return {**rows, "field": source.field}


def versions_of(campaign: Campaign, source: Source) -> QuerySet[TextVersion]:
    """The newest first."""
    named = {source.column: source.id, "field": source.field}
    columns = named if source.column else {"campaign": campaign, **columns_of(source)}
    return TextVersion.objects.filter(**columns).order_by("-pk")
