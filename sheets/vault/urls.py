from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.api.body_limits import BodyLimit
from campaigns.api.endpoints import does, endpoint
from sheets.vault import actions, views

_PAGES = "campaigns/<int:id>/pages/"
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
]

pages: list[URLPattern] = []
