"""The opponents in the scene, and for a GM those that are ready to enter it."""

from collections.abc import Iterator

from sheets.core.visibility import SeenNpc
from sheets.npcs.gangs import gang_name
from sheets.web.panels import PANELS, Context, PanelContext
from sheets.web.updates import Update, render_part

TEMPLATE = "npcs/opponents.html"


def _listed(view: PanelContext) -> list[SeenNpc]:
    return [npc for npc in view.table.npcs_for(view.viewer) if npc.ready or not npc.hidden]


def opponents_context(view: PanelContext) -> Context:
    npcs = _listed(view)
    in_scene = [npc for npc in npcs if not npc.hidden]
    return {
        "in_scene": in_scene,
        # Players cannot tell the unhurt of a gang apart, so for them those share a row.
        "unmarked": [npc for npc in in_scene if not (npc.out or npc.wound_bonus)],
        "marked": sorted((n for n in in_scene if n.out or n.wound_bonus), key=lambda n: n.out),
        "lurking": [npc for npc in npcs if npc.hidden],
    }


def changed_rows(update: Update) -> Iterator[str]:
    """A GM gets single rows, unless a new name or skill may have regrouped a gang."""
    view = update.view
    listed = _listed(view) if "npc" in update.outdated else []
    changed = [npc for npc in listed if f"npc:{npc.id}" in update.outdated]
    has_gangs = any(gang_name(npc.name) != npc.name for npc in listed)
    regroups = has_gangs and update.outdated & {"npc.name", "npc.skill"}
    if changed and (regroups or not view.viewer.is_gm):
        names = ["opponents", "lurking"] if update.screen == "dashboard" else ["opponents"]
        yield from (update.renderer.draw(PANELS[name], view) for name in names)
    else:
        yield from (render_part(f"{TEMPLATE}#npc", view, {"npc": npc}) for npc in changed)
