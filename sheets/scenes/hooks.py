from campaigns.access import CAMPAIGN, gm
from sheets.scenes import panels
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import SCENE_SCREENS, add_panel, by_player
from sheets.web.slots import fill_slot

_SCENE, _TOOLS = "scenes/scene.html", "scenes/tools.html"

add_panel(
    _SCENE,
    panels.scene_context,
    on=SCENE_SCREENS,
    follows=panels.FOLLOWS,
    shared_by=by_player,
    parts=panels.edited_pages,
)

add_dialogs(_TOOLS, "set-scene", on=CAMPAIGN, by=gm, context=panels.dialog_context)

fill_slot("icons", f"{_TOOLS}#icons")
fill_slot("scene", f"{_SCENE}#in-scene", order=10)
fill_slot("party_more", f"{_TOOLS}#in-party-more")
fill_slot("page_tools", f"{_TOOLS}#on-page", panels.on_a_page)
