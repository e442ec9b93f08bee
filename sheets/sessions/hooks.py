from campaigns.access import CAMPAIGN, gm
from sheets.sessions import panels
from sheets.sessions.stars import keep_star
from sheets.undoing.corrections import back_to_original, correct_check, correct_harm
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import (
    PLAY_SCREENS,
    SCENE_SCREENS,
    add_panel,
    by_role,
)
from sheets.web.slots import fill_slot

_PARTS = "sessions/parts.html"

add_panel(
    "sessions/title.html",
    panels.title_context,
    on=(*SCENE_SCREENS, "settings"),
    follows=("nextsession.starts_at",),
    shared_by=by_role,
)
add_panel(f"{_PARTS}#log_sessions", panels.log_filter, on=PLAY_SCREENS, shared_by=by_role)

add_panel(
    f"{_PARTS}#next_date",
    panels.next_date,
    on=("journal", "party"),
    follows=("nextsession.starts_at",),
    shared_by=by_role,
)

add_dialogs(
    "sessions/ending.html", "end-session", on=CAMPAIGN, by=gm, context=panels.ending_context
)

fill_slot("icons", f"{_PARTS}#icons")
fill_slot("next_date", f"{_PARTS}#next_date", panels.next_date)

for correction in (correct_check, correct_harm, back_to_original):
    correction.watchers.add(keep_star)
