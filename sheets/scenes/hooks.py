from campaigns.access import CAMPAIGN, gm
from sheets.scenes import dialogs, panels
from sheets.scenes.models import SCENE
from sheets.scenes.sharing import taking_shares_back, telling_later_readers
from sheets.undoing.undo import undo
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import SCENE_SCREENS, add_panel, by_player, by_role
from sheets.web.slots import fill_slot

_SCENE, _TOOLS = "scenes/scene.html", "scenes/tools.html"
_PREPARED, _EDITOR = "scenes/prepared.html", "scenes/editor.html"

add_panel(
    _SCENE,
    panels.scene_context,
    on=SCENE_SCREENS,
    follows=panels.FOLLOWS,
    shared_by=by_player,
    parts=panels.edited_pages,
)
add_panel(
    _PREPARED,
    panels.prepared_context,
    on=["dashboard"],
    follows=panels.PREPARED_FOLLOWS,
    shared_by=by_role,
)

add_dialogs(_TOOLS, "set-scene", on=CAMPAIGN, by=gm, context=dialogs.setting_context)
add_dialogs(_TOOLS, "new-scene", on=CAMPAIGN, by=gm, context=dialogs.new_scene_context)
add_dialogs(_EDITOR, "edit", on=SCENE, by=gm, context=dialogs.editor_context)
add_dialogs(_EDITOR, "parts", on=SCENE, by=gm, context=dialogs.parts_context)

fill_slot("icons", f"{_TOOLS}#icons")
fill_slot("scene", f"{_SCENE}#in-scene", order=10)
fill_slot("prep", f"{_PREPARED}#in-prep", order=10)
fill_slot("page_tools", f"{_TOOLS}#on-page", panels.on_a_page)

undo.watchers.add(taking_shares_back, telling_later_readers)
