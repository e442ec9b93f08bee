from campaigns.access import CAMPAIGN, gm
from sheets.clocks.views import TEMPLATE, new_clock_context, running_clocks
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    SCENE_SCREENS,
    add_panel,
    by_role,
)
from sheets.web.slots import fill_slot

add_panel(
    f"{TEMPLATE}#clocks", running_clocks, on=SCENE_SCREENS, follows=("clock",), shared_by=by_role
)

add_dialogs(TEMPLATE, "new-clock", on=CAMPAIGN, by=gm, context=new_clock_context)

fill_slot("scene", f"{TEMPLATE}#in-scene", order=50)
fill_slot("prompts.cost", f"{TEMPLATE}#in-cost")
