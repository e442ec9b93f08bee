from campaigns.access import CAMPAIGN, gm
from sheets.core.access import NPC
from sheets.npcs import dialogs, panels
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    SCENE_SCREENS,
    add_panel,
    by_role,
)
from sheets.web.slots import fill_slot

_DIALOGS = "npcs/dialogs.html"
_PLACES = ("npc.hidden", "npc.put_away", "npc.ready", "npc.removed")

add_panel(
    panels.TEMPLATE,
    panels.opponents_context,
    on=SCENE_SCREENS,
    follows=_PLACES,
    shared_by=by_role,
    parts=panels.changed_rows,
)
add_panel(
    f"{panels.TEMPLATE}#lurking",
    panels.opponents_context,
    on=["dashboard"],
    follows=_PLACES,
    shared_by=by_role,
)

add_dialogs(_DIALOGS, "new-npc", on=CAMPAIGN, by=gm, context=dialogs.presets_context)
add_dialogs(_DIALOGS, "put-away", on=CAMPAIGN, by=gm, context=dialogs.put_away_context)
add_dialogs(_DIALOGS, "edit", on=NPC, by=gm, context=dialogs.npc_context)

fill_slot("scene", f"{panels.TEMPLATE}#in-scene", order=40)
fill_slot("scene", f"{panels.TEMPLATE}#below-clocks", order=65)
