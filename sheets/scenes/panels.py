"""The present scene on the screens of play and on a journal's page, and the prepared ones."""

from collections.abc import Iterator

from sheets.clocks.views import running_clocks
from sheets.journal.panels import TITLES
from sheets.scenes.models import scenes_of
from sheets.scenes.prepared import prepared_scenes
from sheets.scenes.visibility import see_setting, stored_setting
from sheets.web.panels import PANELS, Context, PanelContext
from sheets.web.updates import Update, ids_in

# Besides its own rows: who may see its pages, who is an opponent, and whether it is empty.
FOLLOWS = (
    "presentscene",
    *TITLES,
    "npc.name",
    *(f"{row}.{field}" for row in ("npc", "clock") for field in ("hidden", "put_away", "removed")),
    "clock.elsewhere",
)
# The prepared scenes name their parts, and leave out deleted ones.
PREPARED_FOLLOWS = (
    "scene",
    "presentscene.scene_id",
    "libraryentry",
    *TITLES,
    *(f"{row}.{field}" for row in ("npc", "clock") for field in ("name", "removed")),
)
_IN_VIEW = 4


def scene_context(view: PanelContext) -> Context:
    setting = see_setting(view.table, view.viewer)
    is_bare = not (setting.name or setting.place or setting.people)
    is_empty = is_bare and not (
        view.viewer.is_gm or view.table.npcs_for(view.viewer) or running_clocks(view)["here"]
    )
    return {"scene": setting, "is_empty": is_empty}


def edited_pages(update: Update) -> Iterator[str]:
    """An edit may have changed the picture of the place or of a person."""
    if edited := ids_in(update.outdated, "page"):
        in_scene = update.view.table.once(stored_setting).picture_versions
        if not in_scene.keys().isdisjoint(edited):
            yield update.renderer.draw(PANELS["scene"], update.view)


def on_a_page(view: PanelContext) -> Context:
    if not view.viewer.is_gm:
        return {}
    setting = see_setting(view.table, view.viewer, with_opponents=True)
    return {"scene": setting, "in_scene": [person.id for person in setting.people]}


def prepared_context(view: PanelContext) -> Context:
    """The present one and the next few are in view. Later and played ones are a fold away."""
    scenes = prepared_scenes(view.viewer, scenes_of(view.viewer))
    present = [scene for scene in scenes if scene.present]
    ahead = [scene for scene in scenes if not (scene.played or scene.present)]
    played = [scene for scene in scenes if scene.played and not scene.present]
    room = _IN_VIEW - len(present)
    return {
        "in_view": present + ahead[:room],
        "later": ahead[room:],
        "played": played,
        "next_id": ahead[0].id if ahead else None,
    }
