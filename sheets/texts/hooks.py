from campaigns.actions.editing import text_saved
from sheets.journal.sharing import share_page
from sheets.npcs.actions import create_npc
from sheets.sessions.actions import start_session
from sheets.sessions.ending import delete_session
from sheets.texts import keeping
from sheets.texts.history import telling_of_clashes
from sheets.texts.moved_words import following_into_a_new_npc, withdraw_moved_words
from sheets.texts.places import EDITS
from sheets.texts.views import text_news
from sheets.web.slots import fill_slot
from sheets.web.updates import extra_parts

extra_parts.add(text_news)
fill_slot("icons", "texts/parts.html#icons")
fill_slot("body", "texts/parts.html#in-body")

text_saved.add(keeping.keep_version, withdraw_moved_words)
for edit in EDITS.values():
    edit.watchers.add(telling_of_clashes)
create_npc.watchers.add(following_into_a_new_npc)
share_page.watchers.add(keeping.admitting)
start_session.watchers.add(keeping.taking_the_prep_along)
delete_session.watchers.add(keeping.giving_the_prep_back)
