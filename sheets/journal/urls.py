from django.urls import path
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.api.body_limits import BodyLimit
from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.journal import actions, pictures, sharing, showing, views
from sheets.journal import api as reads

_CAMPAIGN = "campaigns/<int:id>/"
_PAGE = "pages/<int:id>/"
_NPC = "npcs/<int:id>/"
_PICTURE_FILE = BodyLimit(
    limits.PORTRAIT_FILE, _("That picture is too large: the limit is %(megabytes)s MB.")
)

api = [
    *endpoint(
        _CAMPAIGN + "pages/",
        get=reads.list_pages,
        post=does(actions.create_page, created, status=201),
    ),
    *endpoint(_CAMPAIGN + "pages/suggestions/", get=reads.suggest_titles),
    *endpoint(_CAMPAIGN + "pages/read/", post=reads.mark_pages_read),
    *endpoint(_PAGE, get=reads.get_page, patch=actions.edit_page, delete=actions.delete_page),
    *endpoint(_PAGE + "restore/", post=actions.restore_page),
    *endpoint(_PAGE + "share/", post=sharing.share_page),
    *endpoint(_PAGE + "show/", post=showing.show_page, delete=showing.stop_showing_page),
    *endpoint(_PAGE + "pin/", post=showing.pin_page),
    *endpoint(
        _PAGE + "picture/",
        body_limit=_PICTURE_FILE,
        get=reads.get_page_picture,
        post=pictures.set_page_picture,
        delete=pictures.remove_page_picture,
    ),
    *endpoint(
        _PAGE + "pictures/",
        body_limit=_PICTURE_FILE,
        post=does(pictures.add_picture_to_text, status=201),
    ),
    *endpoint(_PAGE + "pictures/<slug:picture>/", get=reads.get_picture_in_text),
    *endpoint(_PAGE + "npc/", post=does(actions.give_page_numbers, created, status=201)),
    *endpoint(_NPC + "page/", post=does(actions.give_npc_page, created, status=201)),
]

pages = [
    path(_CAMPAIGN + "journal/", views.journal, name="journal"),
    path(_CAMPAIGN + "journal/part/", views.journal_part, name="journal_part"),
    path(_PAGE, views.page, name="page"),
    path(_PAGE + "part/", views.page_part, name="page_part"),
    path(_PAGE + "picture/dialog/", views.picture_dialog, name="page_picture_dialog"),
    path(_PAGE + "dialogs/<slug:name>/", views.page_dialog, name="page_dialog"),
    path(_NPC, views.npc, name="npc"),
    path(_NPC + "part/", views.npc_part, name="npc_part"),
    path("table/<slug:code>/pictures/<int:id>/", views.table_picture, name="table_picture"),
    path(
        "table/<slug:code>/pictures/<int:id>/<slug:picture>/",
        views.table_picture,
        name="table_picture_in_text",
    ),
]
