from campaigns.access import CAMPAIGN, gm
from sheets.deleted.listing import kinds
from sheets.journal.models import PAGE
from sheets.journal.sharing import reviews
from sheets.journal.unread import marking_for_new_readers
from sheets.vault.actions import NOTES_IMPORTS
from sheets.vault.review.actions import approve_page
from sheets.vault.review.parts import is_reviewed
from sheets.vault.review.views import review_context
from sheets.vault.views import last_import
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot

add_dialogs("vault/parts.html", "import-notes", on=CAMPAIGN, by=gm, context=last_import)
add_dialogs("vault/review.html", "review", on=PAGE, by=gm, context=review_context)

fill_slot("journal.tools", "vault/parts.html#tools")
fill_slot("page_sections", "vault/parts.html#on-board", order=90)

reviews.add(is_reviewed)
approve_page.watchers.add(marking_for_new_readers)
kinds.add(NOTES_IMPORTS)
