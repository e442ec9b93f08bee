"""The home screen's manifest, a device's options, and whom the chat box can whisper to."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.actions.whispers import as_addressed
from campaigns.inputs import whole_number
from campaigns.models import Campaign, Member
from sheets.web.panels import Context, PanelContext

_INK = "#16121c"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """Browsers fetch it without a log-in, so it only repeats the number that it is given."""
    campaign = whole_number(request.GET.get("campaign", ""))
    icons = [
        {
            "src": static(f"icons/home-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Zwielicht",
        "short_name": "Zwielicht",
        "start_url": reverse("campaign", args=[campaign]) if campaign else "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _INK,
        "theme_color": _INK,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _addressees(members: list[Member]) -> Context:
    return {"addressees": [(member, as_addressed(member)) for member in members]}


def all_addressees(view: PanelContext) -> Context:
    return _addressees(view.table.members)


def other_players(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    others = [seat for seat in campaign.members.filter(removed=False) if seat != viewer.member]
    players = [seat for seat in others if not seat.is_gm]
    return _addressees(players) | {"has_other_gm": len(players) < len(others)}
