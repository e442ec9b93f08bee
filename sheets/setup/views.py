"""The settings screen, and the campaign's dialogs."""

from django.conf import settings as site
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.models import Campaign
from campaigns.web.visits import is_loopback, page_of, shared_origin
from sheets.web.panels import Context
from sheets.web.screens import render_screen


@page_of(CAMPAIGN)
def settings(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    gm(viewer)
    return render_screen(request, viewer, "setup/settings_screen.html", "settings")


def links_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    origin, code = shared_origin(request), campaign.table_code
    invite = reverse("join", args=[campaign.invite_code])
    has_both = site.PUBLIC_URL and site.HTTP_AT_HOME and site.LAN_URL
    return {
        "invite_link": origin + invite,
        "lan_invite_link": site.LAN_URL + invite if has_both else None,
        "is_public": bool(site.PUBLIC_URL),
        "port": str(request.get_port()),
        "table_link": origin + reverse("table", args=[code]) if code else None,
        "on_loopback": is_loopback(origin),
    }
