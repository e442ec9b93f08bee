from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.api.body_limits import BodyLimit
from campaigns.api.endpoints import does, endpoint
from sheets.vault import actions, views
from sheets.vault.review import actions as review
from sheets.vault.review.views import get_page_review

_PAGES = "campaigns/<int:id>/pages/"
_REVIEW = "pages/<int:id>/review/"
_VAULT_FILE = BodyLimit(
    limits.VAULT_FILE, _("Those notes are too large: the limit is %(megabytes)s MB.")
)

api = [
    *endpoint(
        _PAGES + "import/",
        body_limit=_VAULT_FILE,
        post=does(actions.import_pages, views.imported, status=201),
    ),
    *endpoint(_PAGES + "undo-import/", post=actions.undo_notes_import),
    *endpoint(_PAGES + "export/", get=views.export_pages),
    *endpoint("pages/<int:id>/canvas/", get=views.download_board),
    *endpoint(_REVIEW, get=get_page_review, post=review.approve_page),
    *endpoint(_REVIEW + "hide/", post=review.hide_section),
    *endpoint(_REVIEW + "give-back/", post=review.give_back_section),
]

pages: list[URLPattern] = []
