"""The live screens, and the fragments that they fetch."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import CAMPAIGN, Viewer
from campaigns.errors import NotFound
from campaigns.inputs import validated
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.core.access import own_characters_of
from sheets.core.queries import Table
from sheets.web.large_party import TableAtSheet
from sheets.web.log import LogInput, stretches_of
from sheets.web.panels import PanelContext
from sheets.web.updates import UpdateRenderer, common_context


def page_context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    """A page beside play follows the campaign as the journal does, without its log."""
    return common_context(viewer) | {
        "member": viewer.member,
        "view_as": viewer.member if "as" in request.GET else None,
        "screen": "journal",
        "panel_context": PanelContext(Table(viewer.campaign), viewer),
    }


def render_screen(
    request: HttpRequest, viewer: Viewer, template: str, screen: str, **context: Any
) -> HttpResponse:
    # The campaign was read first, so the socket resumes no later than what the panels show.
    renderer = UpdateRenderer(viewer.campaign)
    if character_id := context.get("character_id"):
        renderer.table = TableAtSheet(viewer, character_id)
    context |= {
        "screen": screen,
        "panels": renderer.panels(viewer, screen),
        "panel_context": PanelContext(renderer.table, viewer, character_id),
    }
    if screen != "settings":
        context["stretches"] = stretches_of(viewer)
    return render(request, template, page_context(request, viewer) | context)


@page_of(CAMPAIGN)
def home(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    """The GM's dashboard. A player goes on to their sheet, or to the choice of one."""
    if viewer.is_gm:
        return render_screen(request, viewer, "web/dashboard.html", "dashboard")
    own = own_characters_of(viewer).first()
    address = reverse("sheet", args=[own.pk]) if own else reverse("party", args=[campaign.pk])
    return redirect(address + (f"?as={viewer.member_id}" if "as" in request.GET else ""))


@page_of(CAMPAIGN)
def party(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    """The choice of a character. Whoever is made a GM while here goes on to the dashboard."""
    if viewer.is_gm:
        return redirect("campaign", campaign.pk)
    return render_screen(request, viewer, "web/party.html", "party")


@page_of(CAMPAIGN)
def log(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    stretches = stretches_of(viewer, **validated(LogInput, request.GET))
    return render(request, "web/entries.html", {"stretches": stretches, "campaign": campaign})


def _find_table(code: str) -> Viewer | None:
    campaign = Campaign.objects.filter(table_code=code, unfinished="").first()
    return Viewer(campaign) if campaign else None


def table_viewer(code: str) -> Viewer:
    if viewer := _find_table(code):
        return viewer
    raise NotFound


@require_safe
def table_screen(request: HttpRequest, code: str) -> HttpResponse:
    if viewer := _find_table(code):
        return render_screen(request, viewer, "web/table.html", "table")
    message = _("This table screen’s link has been revoked. The GM can make a new one.")
    return render(request, "error.html", {"message": message}, status=404)
