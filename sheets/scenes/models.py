"""Prepared scenes, the present one, and their rows in the export.

They have separate tables, so that no query for what players see can reach a preparation.
"""

from enum import StrEnum
from typing import Annotated

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.access import Target, Viewer
from campaigns.models import Campaign
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import ForGms, Undoable
from campaigns.stored.values import Id, Name, Notes, OptionalName, Record
from sheets.clocks.models import Clock
from sheets.journal.models import Page
from sheets.models import Npc


class Scene(models.Model):
    """A prepared one. It stays as it is when it begins, so it can begin again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=limits.NAME)
    # Its place.
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    # Its start shares that page with everybody.
    shares_page = models.BooleanField(default=False)
    gm_text = models.TextField(blank=True)
    played = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"scene:{self.pk}"

    @property
    def place(self) -> Page | None:
        return self.page if self.page and not self.page.removed else None


class PartKind(StrEnum):
    PLACE = "place"
    PERSON = "person"
    OPPONENT = "opponent"
    CLOCK = "clock"


class ScenePart(models.Model):
    """A person's page, an NPC, an opponent of the library or a clock that a scene brings in."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="parts")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.CASCADE, null=True, related_name="+")
    # Only the scene's start makes `count` NPCs of it, so they take no names before that.
    entry = models.ForeignKey("sheets.LibraryEntry", models.CASCADE, null=True, related_name="+")
    count = models.PositiveSmallIntegerField(default=1)
    # The start does not reveal this opponent or clock.
    hidden = models.BooleanField(default=False)
    # The start shares this page with everybody.
    shared = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"scene:{self.scene_id}"


class PresentScene(models.Model):
    """A campaign gets it when its scene first has a name or a page.

    Its opponents and clocks are not listed here: each says itself whether it is in the scene.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME, blank=True)
    # The preparation that it began from.
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    removed = models.BooleanField(default=False)

    @property
    def subject(self) -> str:
        return f"presentscene:{self.pk}"


class ScenePage(models.Model):
    """The present scene's place, or a person in it. The log names it, so it outlives its page."""

    present = models.ForeignKey(PresentScene, models.CASCADE, related_name="pages")
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    is_place = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"presentscene:{self.present_id}"


@stores(
    Scene,
    "scenes",
    limit=Limit("SCENES", _("This campaign is full: the limit is %(limit)s prepared scenes.")),
)
class SceneRow(Record, kw_only=True):
    id: Id
    name: Name
    page: Id | None = None
    shares_page: bool = False
    gm_text: ForGms[Notes] = ""
    played: Undoable[bool] = False
    removed: bool = False
    purged: bool = False


@stores(ScenePart, "scene_parts", parent="scene")
class ScenePartRow(Record, kw_only=True):
    id: Id
    scene: Id
    page: Id | None = None
    npc: Id | None = None
    clock: Id | None = None
    entry: Id | None = None
    count: Annotated[int, Meta(ge=1, le=limits.GANG)] = 1
    hidden: bool = False
    shared: bool = False


@stores(PresentScene, "present_scenes")
class PresentSceneRow(Record, kw_only=True):
    id: Id
    name: Undoable[OptionalName] = ""
    scene: ForGms[Undoable[Id | None]] = None
    removed: Undoable[bool] = False


@stores(ScenePage, "scene_pages", parent="present")
class ScenePageRow(Record, kw_only=True):
    id: Id
    present: Id
    page: Id | None = None
    is_place: bool = False
    removed: Undoable[bool] = False


def _every_scene_of(viewer: Viewer) -> QuerySet[Scene]:
    scenes = Scene.objects.filter(campaign=viewer.campaign)
    return scenes if viewer.is_gm else scenes.none()


def scenes_of(viewer: Viewer) -> QuerySet[Scene]:
    return _every_scene_of(viewer).filter(removed=False)


def present_scenes_of(viewer: Viewer) -> QuerySet[PresentScene]:
    """One or none."""
    return PresentScene.objects.filter(campaign=viewer.campaign, removed=False)


SCENE = Target(
    Scene, "campaign", lambda viewer, path: scenes_of(viewer).filter(pk=path["id"]).first()
)
SCENE_OR_DELETED = Target(
    Scene, "campaign", lambda viewer, path: _every_scene_of(viewer).filter(pk=path["id"]).first()
)
SCENE_PART = Target(
    ScenePart,
    "scene__campaign",
    lambda viewer, path: ScenePart.objects.filter(
        scene__in=scenes_of(viewer), pk=path["id"]
    ).first(),
)
