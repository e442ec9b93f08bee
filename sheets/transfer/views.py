"""The dialog that imports characters."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import CAMPAIGN
from campaigns.errors import Invalid
from campaigns.models import Campaign
from campaigns.web.visits import signed_in, viewer_of
from rules.npcs import WEAPON_DAMAGE
from rules.stress import Track
from rules.toughness import CHARACTER_DIE_SIZES, CharacterDice
from sheets.core import labels
from sheets.transfer.character.preview import PreviewedCharacter, preview_of
from sheets.transfer.character.recognising import read_pasted, read_upload

# Django takes 1,000 fields in a form, and a line has nine.
_MOST_LINES_IN_A_FORM = 80


@require_POST
@signed_in
def import_preview(request: HttpRequest, id: int) -> HttpResponse:
    viewer = viewer_of(request, CAMPAIGN, {"id": id})
    if file := request.FILES.get("file"):
        reading = read_upload(file)
    elif "text" in request.POST:
        reading = read_pasted(request.POST["text"])
    else:
        raise Invalid("file", _("Please choose a file."))
    found = preview_of(viewer, reading)
    first = found.characters[0]
    context = {
        "preview": found,
        "tracks": {track: labels.track_name(viewer.campaign, track) for track in Track},
        "pers": labels.PER,
        "levels": labels.LEVEL,
    }
    if found.correctable and len(first.lines) + len(first.fallout_lines) <= _MOST_LINES_IN_A_FORM:
        context |= _form(viewer.campaign, first)
    return render(request, "transfer/dialogs.html#import-preview", context)


def _form(campaign: Campaign, character: PreviewedCharacter) -> dict[str, Any]:
    sizes = character.dice or [CharacterDice.smallest, CharacterDice.middle, CharacterDice.largest]
    places = zip(("smallest", "middle", "largest"), sizes, strict=True)
    return {
        "to_correct": character,
        "traits": campaign.traits.all(),
        "damages": WEAPON_DAMAGE,
        "die_sizes": CHARACTER_DIE_SIZES,
        "dice": [(f"{place}_die", labels.MALUS[place], sides) for place, sides in places],
    }
