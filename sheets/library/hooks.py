from campaigns.access import CAMPAIGN, gm
from campaigns.actions.traits import trait_spelled
from sheets.deleted.listing import kinds
from sheets.journal.listing import stock_opponents
from sheets.library import views
from sheets.library.matching import complete_lines
from sheets.library.models import opponents_in
from sheets.library.spelling import respell_library
from sheets.library.undoing import LIBRARY_IMPORTS
from sheets.library.views import DIALOGS, IN_PLAY
from sheets.transfer.character.reading import completers
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot

add_dialogs(DIALOGS, "new-entry", "paste-list", on=CAMPAIGN, by=gm, context=views.adding_context)
add_dialogs(DIALOGS, "packs", on=CAMPAIGN, by=gm, context=views.packs_context)
add_dialogs(DIALOGS, "copy-campaign", on=CAMPAIGN, by=gm, context=views.copying_context)

fill_slot("campaign_links", f"{IN_PLAY}#in-links", order=10)
fill_slot("settings.sections", f"{IN_PLAY}#in-settings", order=20)
fill_slot("reminders.fallout", f"{IN_PLAY}#in-reminder", follows=("libraryentry",))
fill_slot("new_npc", f"{IN_PLAY}#in-new-npc")
fill_slot("npc_dialog", f"{IN_PLAY}#in-npc")
fill_slot("item_dialog", f"{IN_PLAY}#in-item")
fill_slot("fallout_dialog", f"{IN_PLAY}#in-fallout")

kinds.add(LIBRARY_IMPORTS)
trait_spelled.add(respell_library)
completers.add(complete_lines)
stock_opponents.add(opponents_in)
