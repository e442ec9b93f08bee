from campaigns.access import CAMPAIGN, anyone
from sheets.web.dialogs import add_dialogs

add_dialogs("transfer/dialogs.html", "import", on=CAMPAIGN, by=anyone)
