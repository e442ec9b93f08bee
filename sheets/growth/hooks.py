from campaigns.access import gm
from sheets.characters.actions.characters import edit_character, set_trait
from sheets.characters.actions.items import add_item, edit_item, remove_item, restore_item
from sheets.core.access import CHARACTER, owner
from sheets.growth import views
from sheets.growth.changes import note_changes
from sheets.growth.granting import forget_when_removed, remember_when_restored, subtract_when_undone
from sheets.growth.transferring import export_growth, import_advances, import_gained_entries
from sheets.transfer.actions import importers
from sheets.transfer.character.export import exporters
from sheets.undoing.undo import undo
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    add_panel,
    by_player,
)
from sheets.web.slots import fill_slot

_ADVANCES, _CHANGES = "growth/advances.html", "growth/changes.html"

add_panel(
    f"{_ADVANCES}#advances",
    views.own_advances,
    on=("sheet", "party"),
    follows=("advance", "character.out"),
    shared_by=by_player,
)

add_dialogs(_ADVANCES, "award", on=CHARACTER, by=gm, context=views.award_to_one)
add_dialogs(_ADVANCES, "advance", on=CHARACTER, by=owner, context=views.advance_choice)
add_dialogs(_CHANGES, "changes", on=CHARACTER, by=gm, context=views.changes_context)

fill_slot("new_character", "growth/parts.html#start", views.guide_context)
fill_slot("icons", "growth/parts.html#icons")
fill_slot("waiting", f"{_ADVANCES}#in-waiting")
fill_slot("party_more_forms", f"{_ADVANCES}#in-party-more", views.award_to_party)
fill_slot("session_end", f"{_ADVANCES}#at-the-end", views.award_at_the_end)
fill_slot("character_more", f"{_ADVANCES}#in-more")
fill_slot("character_more", f"{_CHANGES}#in-more")
fill_slot("printed_sheet", f"{_ADVANCES}#on-paper", views.advances_on_paper)
fill_slot("card.marks", f"{_CHANGES}#in-card", views.unseen_changes)

undo.watchers.add(subtract_when_undone)
remove_item.watchers.add(forget_when_removed)
restore_item.watchers.add(remember_when_restored)
for edit in (edit_character, set_trait, add_item, edit_item, remove_item, restore_item):
    edit.watchers.add(note_changes)
exporters.add(export_growth)
importers.add(import_gained_entries, import_advances)
