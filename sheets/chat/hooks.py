from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.play import event_stored
from sheets.chat import views
from sheets.chat.unread import follow_posts
from sheets.scenes.panels import FOLLOWS
from sheets.web.dialogs import add_dialogs
from sheets.web.panels import PLAY_SCREENS, add_panel, by_player, by_role
from sheets.web.slots import fill_slot

_BOX, _WHISPERS = "chat/box.html", "chat/whispers.html"

add_panel(f"{_WHISPERS}#addressees", views.all_addressees, on=PLAY_SCREENS, shared_by=by_role)
add_panel(
    f"{_BOX}#speakers",
    views.speakers_context,
    on=PLAY_SCREENS,
    follows=FOLLOWS,
    shared_by=by_player,
)

add_dialogs(_WHISPERS, "whisper", on=CAMPAIGN, by=anyone, context=views.other_players)

fill_slot("icons", f"{_BOX}#icons")
fill_slot("chat", f"{_BOX}#box")

event_stored.add(follow_posts)
