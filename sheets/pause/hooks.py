from sheets.web.panels import SCREENS, add_panel, by_role
from sheets.web.slots import fill_slot

_PARTS = "pause/parts.html"

add_panel(f"{_PARTS}#pause", lambda view: {}, on=SCREENS, shared_by=by_role)

fill_slot("icons", f"{_PARTS}#icons")
fill_slot("header", f"{_PARTS}#in-header", order=15)
fill_slot("banners", f"{_PARTS}#pause")
