from django.urls import path
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.api.body_limits import BodyLimit, limited_to
from campaigns.api.endpoints import does, endpoint
from campaigns.api.progress import get_progress
from sheets.transfer import actions, views
from sheets.transfer import api as reads
from sheets.transfer.campaign.api import CAMPAIGN_FILE, export_campaign, import_campaign

_CAMPAIGN = "campaigns/<int:id>/"
_CHARACTER_FILE = BodyLimit(
    limits.CHARACTER_FILE, _("That character file is too large: the limit is %(megabytes)s MB.")
)

api = [
    *endpoint("progress/<slug:key>/", get=get_progress),
    *endpoint("campaigns/import/", body_limit=CAMPAIGN_FILE, post=import_campaign),
    *endpoint(_CAMPAIGN + "export/", get=export_campaign),
    *endpoint("characters/<int:id>/export/", get=reads.export_character),
    *endpoint(
        _CAMPAIGN + "characters/import/",
        body_limit=_CHARACTER_FILE,
        post=does(actions.import_characters, reads.imported, status=201),
    ),
    *endpoint(
        _CAMPAIGN + "characters/import/preview/",
        body_limit=_CHARACTER_FILE,
        post=reads.preview_characters,
    ),
]

pages = [
    path(
        _CAMPAIGN + "import-preview/",
        limited_to(_CHARACTER_FILE, views.import_preview),
        name="import_preview",
    ),
]
