from campaigns.access import CAMPAIGN, anyone
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot

_DEVICE = "remote/device.html"

add_dialogs(_DEVICE, "this-device", on=CAMPAIGN, by=anyone)

fill_slot("head", f"{_DEVICE}#in-head")
fill_slot("header", f"{_DEVICE}#in-header", order=10)
fill_slot("own_menu", f"{_DEVICE}#in-menu", order=20)
fill_slot("body", f"{_DEVICE}#in-body", order=20)
