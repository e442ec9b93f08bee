"""Reading the present scene, and the prepared ones."""

import msgspec
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, gm
from campaigns.api.endpoints import Page, handler, user_of
from sheets.clocks.views import SeenClock, running_clocks
from sheets.core.queries import Table
from sheets.core.visibility import SeenNpc
from sheets.scenes.models import SCENE, scenes_of
from sheets.scenes.prepared import PreparedScene, prepared_scene, prepared_scenes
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


@handler()
def list_scenes(request: Request, **path: int) -> Page[PreparedScene]:
    """The prepared scenes, oldest first. For GMs."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    return Page(prepared_scenes(viewer, scenes_of(viewer)), None)


@handler()
def get_scene(request: Request, **path: int) -> PreparedScene:
    """A prepared scene. For GMs."""
    viewer = SCENE.viewer(user_of(request), path)
    return prepared_scene(viewer, SCENE.get(viewer, path))
