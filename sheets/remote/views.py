"""The home screen's manifest."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.inputs import whole_number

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
