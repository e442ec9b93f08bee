"""Prepared scenes, the present one, and their rows in the export.

They have separate tables, so that no query for what players see can reach a preparation.
"""

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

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
    gm_text = models.TextField(blank=True)
    removed = models.BooleanField(default=False)
    purged = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"scene:{self.pk}"


class ScenePart(models.Model):
    """A person's page, an NPC or a clock that a prepared scene brings in."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="parts")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.CASCADE, null=True, related_name="+")
    # The scene's start does not reveal it.
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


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
    gm_text: ForGms[Notes] = ""
    removed: bool = False
    purged: bool = False


@stores(ScenePart, "scene_parts", parent="scene")
class ScenePartRow(Record, kw_only=True):
    id: Id
    scene: Id
    page: Id | None = None
    npc: Id | None = None
    clock: Id | None = None
    hidden: bool = False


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
