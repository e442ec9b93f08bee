"""Reading the present scene, and the prepared ones."""

from collections.abc import Iterator

import msgspec
from django.db.models import Prefetch, Q, QuerySet
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.api.endpoints import Page, handler, user_of
from sheets.clocks.views import SeenClock, running_clocks
from sheets.core.queries import Table
from sheets.core.visibility import SeenNpc
from sheets.scenes.models import SCENE, Scene, ScenePart, present_scenes_of, scenes_of
from sheets.scenes.preparing import PART_LISTS
from sheets.scenes.visibility import see_setting
from sheets.web.panels import PanelContext


class ScenePerson(msgspec.Struct):
    """`id` is that of their page, and `name` its title."""

    id: int
    name: str


class SeenScene(msgspec.Struct, omit_defaults=True):
    """`page` is its place, if you may see that, and `place` that page's title.

    `scene` is for GMs: the prepared scene that it began from.
    """

    name: str
    page: int | None
    place: str
    people: list[ScenePerson]
    npcs: list[SeenNpc]
    clocks: list[SeenClock]
    scene: int | None = None


class PreparedScene(msgspec.Struct):
    """Its lists hold ids, less those of deleted things. `present` says that it is being played."""

    id: int
    name: str
    page: int | None
    gm_text: str
    present: bool
    people: list[int]
    npcs: list[int]
    clocks: list[int]
    hidden_npcs: list[int]
    hidden_clocks: list[int]


@handler()
def get_present_scene(request: Request, **path: int) -> SeenScene:
    """The present scene, as far as you may see it."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    table = Table(viewer.campaign)
    setting, clocks = see_setting(table, viewer), running_clocks(PanelContext(table, viewer))
    return SeenScene(
        name=setting.name,
        page=setting.place.id if setting.place else None,
        place=setting.place.title if setting.place else "",
        people=[ScenePerson(person.id, person.title) for person in setting.people],
        npcs=[npc for npc in table.npcs_for(viewer) if not npc.hidden],
        clocks=clocks["here"],
        scene=setting.scene_id,
    )


def _prepared(viewer: Viewer, scenes: QuerySet[Scene]) -> Iterator[PreparedScene]:
    present = present_scenes_of(viewer).values_list("scene", flat=True).first()
    standing = Q(page__removed=False) | Q(npc__removed=False) | Q(clock__removed=False)
    parts = Prefetch("parts", ScenePart.objects.filter(standing))
    scenes = scenes.select_related("page").defer("page__text", "page__gm_text")
    for scene in scenes.prefetch_related(parts):
        lists = {
            name: [
                pk
                for part in scene.parts.all()
                if (pk := getattr(part, f"{column}_id")) and part.hidden == hidden
            ]
            for name, (column, hidden) in PART_LISTS.items()
        }
        place = scene.page.pk if scene.page and not scene.page.removed else None
        yield PreparedScene(
            scene.pk, scene.name, place, scene.gm_text, scene.pk == present, **lists
        )


@handler()
def list_scenes(request: Request, **path: int) -> Page[PreparedScene]:
    """The prepared scenes, oldest first. For GMs."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    return Page(list(_prepared(viewer, scenes_of(viewer))), None)


@handler()
def get_scene(request: Request, **path: int) -> PreparedScene:
    """A prepared scene. For GMs."""
    viewer = SCENE.viewer(user_of(request), path)
    return next(_prepared(viewer, Scene.objects.filter(pk=SCENE.get(viewer, path).pk)))
