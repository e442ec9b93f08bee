from campaigns.access import CAMPAIGN, anyone
from sheets.boards import panels, views
from sheets.boards.audience import board_writer
from sheets.boards.models import BOARD, PIN, RELATION
from sheets.boards.pins import add_pin
from sheets.boards.revealing import hiding_again
from sheets.journal.audience import writer
from sheets.journal.unread import marking_the_new_page
from sheets.undoing.undo import undo
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import add_panel, by_player
from sheets.web.slots import fill_slot
from sheets.web.updates import extra_parts

_BOARD, _LINES, _DIALOGS = "boards/board.html", "boards/lines.html", "boards/dialogs.html"

add_panel(
    f"{_LINES}#relations",
    panels.sheet_relations,
    on=["sheet"],
    follows=panels.RELATIONS,
    shared_by=lambda view: (view.character_id, by_player(view)),
)
extra_parts.add(panels.board_news)

add_dialogs(_DIALOGS, "add-pin", on=BOARD, by=writer, context=views.pinning_context)
add_dialogs(_DIALOGS, "relate", on=CAMPAIGN, by=anyone, context=views.relating_context)
add_dialogs(_DIALOGS, "pin", on=PIN, by=board_writer, context=views.pin_context)
add_dialogs(_DIALOGS, "relation", on=RELATION, by=anyone, context=views.relation_context)

fill_slot("icons", f"{_BOARD}#icons")
fill_slot("body", f"{_BOARD}#in-body")
fill_slot("shown.board", f"{_BOARD}#shown")
fill_slot("page_sections", f"{_BOARD}#on-page")
fill_slot("page_sections", f"{_LINES}#on-page", order=20)
fill_slot("below_sheet", f"{_LINES}#below-sheet")

add_pin.watchers.add(marking_the_new_page)
undo.watchers.add(hiding_again)
