"""The dialog that imports characters."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.access import CAMPAIGN
from campaigns.web.visits import signed_in, viewer_of
from rules.stress import Track
from sheets.core import labels
from sheets.transfer.character.inputs import reading_of
from sheets.transfer.character.preview import preview_of
from sheets.transfer.text.places import ANYWHERE, PLACES, menu_of, parts_of, unasked

_PLACES = [place for place in PLACES if place not in (*ANYWHERE, "text", "opponent")]


def form_of(request: HttpRequest) -> QueryDict:
    """Its fields and its files as one, as the API gets them."""
    form = request.POST.copy()
    form.update(request.FILES)  # type: ignore[arg-type]
    return form


@require_POST
@signed_in
def import_preview(request: HttpRequest, id: int) -> HttpResponse:
    viewer = viewer_of(request, CAMPAIGN, {"id": id})
    reading = reading_of(viewer, form_of(request))
    preview = preview_of(viewer, reading)
    context = {
        "preview": preview,
        "warnings": unasked(preview.warnings, preview.questions),
        "parts": list(parts_of(reading.drafts[0].ledger)) if reading.has_lines else [],
        "menu": menu_of(viewer.campaign, _PLACES),
        "typed_name": request.POST.get("name", ""),
        "tracks": {track: labels.track_name(viewer.campaign, track) for track in Track},
        "pers": labels.PER,
        "levels": labels.LEVEL,
    }
    return render(request, "transfer/dialogs.html#import-preview", context)
