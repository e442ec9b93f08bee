from sheets.clocks.actions import edit_clock
from sheets.journal.drawing import link_drawers
from sheets.npcs.actions import edit_npc
from sheets.prep import panels
from sheets.prep.links import PreviewLinks
from sheets.prep.names import keep_former_name
from sheets.scenes.preparing import edit_scene
from sheets.web.panels import add_panel, by_role
from sheets.web.slots import fill_slot

_PREP = "prep/prep.html"

add_panel(_PREP, panels.prep_context, on=["dashboard"], shared_by=by_role)
add_panel(
    f"{_PREP}#scene_notes",
    panels.notes_context,
    on=["dashboard"],
    follows=("presentscene.scene_id", "event.scene_prepared"),
    shared_by=by_role,
)

fill_slot("icons", f"{_PREP}#icons")
fill_slot("prep", f"{_PREP}#in-pane")
fill_slot("scene", f"{_PREP}#in-scene", order=60)
fill_slot("body", f"{_PREP}#in-body", order=40)

link_drawers.add(PreviewLinks)
for edit in (edit_npc, edit_clock, edit_scene):
    edit.watchers.add(keep_former_name)
