from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.play import event_stored
from sheets.discord.sender import sender
from sheets.discord.views import connection_context, own_id_context
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    add_panel,
    by_role,
)
from sheets.web.slots import fill_slot

_TEMPLATE = "discord/discord.html"

add_panel(f"{_TEMPLATE}#discord_warning", connection_context, on=["dashboard"], shared_by=by_role)

add_dialogs(_TEMPLATE, "discord-id", on=CAMPAIGN, by=anyone, context=own_id_context)

fill_slot("settings.sections", f"{_TEMPLATE}#in-settings", connection_context, order=10)
fill_slot("scene", f"{_TEMPLATE}#in-scene", order=2)
fill_slot("own_menu", f"{_TEMPLATE}#in-menu", order=10)
fill_slot("session_tools", f"{_TEMPLATE}#in-session")

event_stored.add(sender.wake_for)
