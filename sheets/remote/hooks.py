from campaigns.access import CAMPAIGN, anyone
from sheets.remote.views import all_addressees, other_players
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    PLAY_SCREENS,
    add_panel,
    by_role,
)
from sheets.web.slots import fill_slot

_DEVICE, _WHISPERS = "remote/device.html", "remote/whispers.html"

add_panel(f"{_WHISPERS}#addressees", all_addressees, on=PLAY_SCREENS, shared_by=by_role)

add_dialogs(_WHISPERS, "whisper", on=CAMPAIGN, by=anyone, context=other_players)
add_dialogs(_DEVICE, "this-device", on=CAMPAIGN, by=anyone)

fill_slot("chat_tools", f"{_WHISPERS}#button")
fill_slot("chat", f"{_WHISPERS}#readers")
fill_slot("head", f"{_DEVICE}#in-head")
fill_slot("header", f"{_DEVICE}#in-header", order=10)
fill_slot("own_menu", f"{_DEVICE}#in-menu", order=20)
fill_slot("body", f"{_DEVICE}#in-body", order=20)
