from campaigns.access import CAMPAIGN, gm
from sheets.deleted.listing import kinds
from sheets.vault.actions import NOTES_IMPORTS
from sheets.vault.views import last_import
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot

add_dialogs("vault/parts.html", "import-notes", on=CAMPAIGN, by=gm, context=last_import)

fill_slot("journal.tools", "vault/parts.html#tools")

kinds.add(NOTES_IMPORTS)
