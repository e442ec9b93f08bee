"""Reading the library, previews of what would fill it, and a new campaign from it."""

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.actions.founding import found_once
from campaigns.api.campaigns import SeenCampaign, see_campaign
from campaigns.api.downloads import download
from campaigns.api.endpoints import IDEMPOTENCY_KEY, Page, handler, repeat_key, user_of
from campaigns.inputs import Input, validated
from sheets.library.copying import CampaignCopyInput, copy_campaign_for
from sheets.library.filling import PackInput, PastedListInput
from sheets.library.inputs import SEVERITIES, TRACKS, OneOrNone
from sheets.library.models import BOND, ENTRY, Kind, LibraryEntry, entries_of
from sheets.library.packs import Pack, export_pack
from sheets.library.preview import LibraryPreview, list_preview, pack_preview
from sheets.library.visibility import SeenLibraryEntry, see_entries


class LibraryFilter(Input):
    kind = OneOrNone(Kind.values)
    track = OneOrNone(TRACKS, help_text="The fallout that fits this track.")
    severity = OneOrNone(SEVERITIES, help_text="The fallout that fits this severity.")


def filtered(
    entries: QuerySet[LibraryEntry], kind: str = "", track: str = "", severity: str = ""
) -> QuerySet[LibraryEntry]:
    if track:
        # What befalls a character on any track does not befall a bond.
        entries = entries.filter(Q(track=track) if track == BOND else Q(track__in=[track, ""]))
    if severity:
        entries = entries.filter(severity__in=[severity, ""])
    if track or severity:
        entries = entries.filter(kind=Kind.FALLOUT)
    return entries.filter(kind=kind) if kind else entries


@handler(parameters=[LibraryFilter])
def list_library(request: Request, **path: int) -> Page[SeenLibraryEntry]:
    """The library. Only a GM gets the opponents and what is hidden."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    entries = filtered(entries_of(viewer), **validated(LibraryFilter, request.query_params))
    return Page(see_entries(viewer, entries), None)


@handler()
def get_library_entry(request: Request, **path: int) -> SeenLibraryEntry:
    """An entry of the library."""
    viewer = ENTRY.viewer(user_of(request), path)
    return see_entries(viewer, [ENTRY.get(viewer, path)])[0]


def _gm_of(request: Request, path: dict[str, int]) -> Viewer:
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    return viewer


@handler(answers=Pack)
def export_library(request: Request, **path: int) -> HttpResponse:
    """The whole library as a pack, with its opponents and what is hidden."""
    campaign = _gm_of(request, path).campaign
    return download(export_pack(campaign), campaign.name, ".pack.json", "application/json")


@handler(takes={"multipart/form-data": PackInput})
def preview_pack(request: Request, **path: int) -> LibraryPreview:
    """What importing a pack would add and replace. It changes nothing."""
    return pack_preview(_gm_of(request, path).campaign, request.data).seen


@handler(takes=PastedListInput)
def preview_list(request: Request, **path: int) -> LibraryPreview:
    """What pasting a list would add and replace. It changes nothing."""
    return list_preview(_gm_of(request, path).campaign, request.data).seen


@handler(takes=CampaignCopyInput, status=201, parameters=[IDEMPOTENCY_KEY])
def copy_campaign(request: Request, **path: int) -> SeenCampaign:
    """Start a campaign with the settings, lists and library of this one, and no party or log."""
    user, viewer, data = user_of(request), _gm_of(request, path), request.data
    seat = found_once(user, repeat_key(request), lambda: copy_campaign_for(user, viewer, data))
    return see_campaign(CAMPAIGN.viewer(user, {"id": seat.campaign_id}))
