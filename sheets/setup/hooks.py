from campaigns.access import CAMPAIGN, gm
from sheets.setup.panels import backup_context, settings_context
from sheets.setup.views import links_context
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    add_panel,
    by_role,
    by_seat,
)
from sheets.web.slots import fill_slot

_DIALOGS, _BACKUPS = "setup/dialogs.html", "setup/backups.html"

add_panel(
    "setup/settings.html",
    settings_context,
    on=["settings"],
    shared_by=by_seat,
    pieces=(),
)
add_panel(f"{_BACKUPS}#backup_warning", backup_context, on=["dashboard"], shared_by=by_role)

add_dialogs(_DIALOGS, "invite", "table-screen", on=CAMPAIGN, by=gm, context=links_context)
add_dialogs(_DIALOGS, "view-as", "delete", on=CAMPAIGN, by=gm)

fill_slot("scene", f"{_BACKUPS}#in-scene", order=1)
fill_slot("own_menu", f"{_DIALOGS}#device-link", order=30)
