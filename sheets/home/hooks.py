from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.editing import text_saved
from sheets.home import views
from sheets.home.missed import mark_summary
from sheets.home.unread import unread_news
from sheets.web.dialogs import add_dialogs
from sheets.web.slots import fill_slot
from sheets.web.updates import extra_parts

_PARTS, _NEWS = "home/parts.html", "home/news.html"

add_dialogs(_NEWS, "news", on=CAMPAIGN, by=anyone, context=views.dialog_context)

fill_slot("icons", f"{_PARTS}#icons")
fill_slot("header", f"{_NEWS}#in-header", order=12)
fill_slot("banners", f"{_NEWS}#counts", views.counts_context)
fill_slot("below_waiting", f"{_PARTS}#missed")
fill_slot("first_pane", f"{_PARTS}#pane", views.pane_context)
fill_slot("first_tab", f"{_PARTS}#tab")

extra_parts.add(unread_news)
text_saved.add(mark_summary)
