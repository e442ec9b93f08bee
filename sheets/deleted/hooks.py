from campaigns.access import CAMPAIGN, anyone
from sheets.characters.actions.portraits import remove_portrait, set_portrait
from sheets.deleted.api import deleted_context
from sheets.deleted.listing import OWN_KINDS, kinds
from sheets.deleted.pictures import keeping_the_picture
from sheets.journal.pictures import remove_page_picture, set_page_picture
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot

_PARTS = "deleted/parts.html"

add_dialogs(_PARTS, "deleted", on=CAMPAIGN, by=anyone, context=deleted_context)
fill_slot("menu", f"{_PARTS}#in-menu", order=40)
fill_slot("journal.tools", f"{_PARTS}#in-journal", order=90)

kinds.add(*OWN_KINDS)
for replacing in (set_portrait, remove_portrait, set_page_picture, remove_page_picture):
    replacing.watchers.add(keeping_the_picture)
