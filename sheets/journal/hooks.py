from django.db.models.signals import post_migrate

from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.editing import text_saved
from campaigns.actions.play import event_stored
from campaigns.masks import maskers
from sheets.clocks.actions import edit_clock
from sheets.journal import faces, panels, plans, unread, views
from sheets.journal.actions import create_page, give_npc_page
from sheets.journal.audience import author
from sheets.journal.following import follow_edit, follow_event
from sheets.journal.masking import former_title_masks, link_masks
from sheets.journal.models import PAGE
from sheets.journal.older_notes import after_migrating
from sheets.journal.pictures import follow_pictures
from sheets.journal.sharing import share_page
from sheets.journal.showing import taking_the_showing_back
from sheets.undoing.undo import undo
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    add_panel,
    by_player,
    by_role,
)
from sheets.web.slots import fill_slot
from sheets.web.updates import extra_parts

_PARTS, _DIALOGS, _SHOWN = "journal/parts.html", "journal/dialogs.html", "journal/shown.html"
_PLANS = "clocks/plans.html"

add_panel(
    f"{_SHOWN}#pinned",
    panels.pinned_context,
    on=["dashboard"],
    follows=(*panels.TITLES, *panels.SHOWINGS),
    shared_by=by_role,
)
add_panel(
    _SHOWN,
    panels.shown_context,
    on=("party", "sheet", "table"),
    follows=(*panels.TITLES, *panels.SHOWINGS),
    shared_by=by_player,
    parts=panels.edited_while_shown,
)
extra_parts.add(panels.journal_news, panels.links_elsewhere, faces.edited_faces)

add_dialogs(_DIALOGS, "new-page", on=CAMPAIGN, by=anyone, context=views.new_page_context)
add_dialogs(_DIALOGS, "share", "more", on=PAGE, by=author, context=views.page_dialog_context)

fill_slot("icons", f"{_PARTS}#icons")
fill_slot("campaign_links", f"{_PARTS}#in-links")
fill_slot("body", f"{_PARTS}#in-body", order=10)
fill_slot("scene", f"{_SHOWN}#above-scene", order=5)
fill_slot("scene", f"{_SHOWN}#below-scene", order=20)
fill_slot("npc_dialog", f"{_PARTS}#in-npc-dialog")
fill_slot("opponents.face", f"{_PARTS}#npc-face", faces.pages_of_npcs, follows=panels.TITLES)
fill_slot("opponents.name", f"{_PARTS}#at-npc", faces.pages_of_npcs)
fill_slot("opponents.empty", f"{_PARTS}#without-npcs")
fill_slot("first_steps", f"{_PARTS}#first-handout")
fill_slot("page_sections", f"{_PLANS}#on-a-page", plans.plans_by_page)
fill_slot(
    "prompts.world_note",
    f"{_PLANS}#in-world-note",
    plans.plans_by_faction,
    follows=("clock", "page.title"),
)

text_saved.add(follow_edit, follow_pictures, unread.mark_edit)
event_stored.add(follow_event, unread.mark_board)
for beginning in (create_page, give_npc_page):
    beginning.watchers.add(unread.marking_the_new_page)
share_page.watchers.add(unread.marking_for_new_readers)
undo.watchers.add(taking_the_showing_back)
edit_clock.watchers.add(plans.telling_both_pages)
maskers.add(link_masks, former_title_masks)
post_migrate.connect(after_migrating)
