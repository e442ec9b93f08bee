"""The routes that export and import a whole campaign."""

from typing import IO, Any

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext_lazy
from rest_framework.request import Request

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.founding import ensure_may_host, founded_before
from campaigns.api.body_limits import BodyLimit
from campaigns.api.downloads import download
from campaigns.api.endpoints import IDEMPOTENCY_KEY, handler, repeat_key, user_of
from campaigns.api.formats import JSONParser
from campaigns.errors import TooLarge
from campaigns.inputs import validated
from sheets.transfer.actions import FileInput
from sheets.transfer.campaign import actions
from sheets.transfer.campaign import export as campaign_export
from sheets.transfer.campaign.checking import read_body, read_file
from sheets.transfer.campaign.file import CampaignFile

_JSON = "application/json"
_FORM = "multipart/form-data"
CAMPAIGN_FILE = BodyLimit(
    limits.CAMPAIGN_FILE,
    gettext_lazy(
        "That campaign is too large to upload: the limit is %(megabytes)s MB. "
        "The host can import it with: zwielicht manage import_campaign"
    ),
)


_EXPORT = {"$ref": f"#/components/schemas/{CampaignFile.__name__}"}


class ImportedCampaign(msgspec.Struct):
    id: int
    name: str
    invite_code: str


class _CampaignParser(JSONParser):
    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Any:
        return read_body(stream)


@handler(answers=CampaignFile)
def export_campaign(request: Request, **path: int) -> HttpResponse:
    """The whole campaign as a file, with its log, portraits and secrets. For GMs only."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    content = campaign_export.export_campaign(viewer.campaign.pk, viewer.member_id)
    return download(content, viewer.campaign.name, ".campaign.json", _JSON)


@handler(
    takes={_JSON: _EXPORT, _FORM: FileInput},
    status=201,
    parameters=[IDEMPOTENCY_KEY],
    parsers=[_CampaignParser],
)
def import_campaign(request: Request) -> ImportedCampaign:
    """Make a new campaign of an export. The importer is its GM, and the other seats are free."""
    user, key = user_of(request), repeat_key(request)
    ensure_may_host(user)
    # A repeat must be quick: the first answer may have been lost for taking too long.
    if (seat := founded_before(user, key)) is None:
        seat = actions.import_campaign(user, _uploaded_campaign(request), key=key)
    campaign = seat.campaign
    return ImportedCampaign(campaign.pk, campaign.name, campaign.invite_code)


def _uploaded_campaign(request: Request) -> object:
    if request.content_type.startswith(_JSON):
        _ensure_small_enough(int(request.META.get("CONTENT_LENGTH") or 0))
        return request.data
    file = validated(FileInput, request.data)["file"]
    _ensure_small_enough(file.size)
    return read_file(file)


def _ensure_small_enough(size: int) -> None:
    if size > CAMPAIGN_FILE.size:
        raise TooLarge(CAMPAIGN_FILE.refusal())
