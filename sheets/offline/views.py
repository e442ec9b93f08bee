"""The service worker, what it fetches, and the file to take along."""

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer
from campaigns.api.downloads import download
from campaigns.api.endpoints import handler, user_of
from campaigns.errors import Forbidden
from campaigns.inputs import Flag, Input, validated
from campaigns.models import Campaign, Member, Role
from campaigns.web.visits import page_of
from sheets.core.access import CHARACTER, owner
from sheets.journal.models import PAGE, Page
from sheets.offline.contents import files_for, signed
from sheets.offline.documents import page_document, sheet_file, styles
from sheets.sessions.api import DatedDownloadInput


class PageCopyInput(Input):
    pictures = Flag(default=True)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Its address must stay the same through upgrades, and lie above every page that it serves."""
    script = (settings.ASSETS / "static/js/offline/worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def copy_styles(request: HttpRequest) -> HttpResponse:
    return HttpResponse(styles(), content_type="text/css; charset=utf-8")


@require_safe
def copies(request: HttpRequest) -> JsonResponse:
    """The seats of which this browser may keep a copy. Without a log-in there are none."""
    user_id = request.user.pk or 0
    seats = Member.objects.filter(user=user_id, role=Role.PLAYER).select_related("campaign")
    listed = [
        {
            "seat": seat.pk,
            "home": reverse("campaign", args=[seat.campaign_id]),
            "contents": reverse("campaign_copy", args=[seat.campaign_id]),
            "version": signed(user_id, seat.campaign.last_seq),
        }
        for seat in seats
    ]
    return JsonResponse({"copies": listed})


def _ensure_a_player(request: HttpRequest, viewer: Viewer) -> None:
    """Also stops a worker whose player has been made a GM since it asked for the contents."""
    if viewer.is_gm or "as" in request.GET:
        raise Forbidden(_("A GM’s browser keeps no copy."))


@page_of(CAMPAIGN)
def campaign_copy(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    _ensure_a_player(request, viewer)
    contents = {"seat": viewer.member_id, "files": list(files_for(viewer))}
    return HttpResponse(msgspec.json.encode(contents), content_type="application/json")


@page_of(PAGE)
def page_copy(request: HttpRequest, viewer: Viewer, page: Page) -> HttpResponse:
    _ensure_a_player(request, viewer)
    pictures = validated(PageCopyInput, request.GET.dict())["pictures"]
    return HttpResponse(page_document(viewer, page, pictures=pictures))


@handler(answers={"type": "string"}, media_type="text/html", parameters=[DatedDownloadInput])
def get_sheet_file(request: Request, **path: int) -> HttpResponse:
    """The sheet and the last recap as one HTML file, with its portrait, and without scripts."""
    viewer = CHARACTER.viewer(user_of(request), path)
    owner(viewer, character := CHARACTER.get(viewer, path))
    content = sheet_file(
        viewer, character.pk, **validated(DatedDownloadInput, request.query_params)
    )
    return download(content.encode(), character.name, ".html", "text/html; charset=utf-8")
