"""The home beside a sheet, and what was missed on the screens that have none."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CAMPAIGN, Viewer
from campaigns.inputs import validated
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.clocks.views import running_clocks
from sheets.core.queries import sheet_of
from sheets.growth.views import own_advances
from sheets.home.api import MissedInput
from sheets.home.missed import absence_of, keep_place, last_time
from sheets.home.unread import news_context, unread_by
from sheets.models import PromptKind
from sheets.sessions.panels import is_between_sessions, next_date
from sheets.web.panels import Context, PanelContext
from sheets.web.screens import page_context

# The others wait for the GM.
_FOR_A_PLAYER = (PromptKind.ROLL_REQUEST, PromptKind.ATTACK, PromptKind.FATE)


def is_at_home(view: PanelContext) -> bool:
    """On a sheet's screen."""
    viewer = view.viewer
    is_own = not viewer.is_gm and viewer.is_member(view.character.owner_id)
    return is_own and is_between_sessions(view)


def home_context(view: PanelContext, after: int = 0) -> Context:
    viewer, table = view.viewer, view.table
    missed = absence_of(viewer, after)
    last = next((session for session in table.sessions if session.last_seq), None)
    is_told = last is None or last.pk in {session.id for session in missed.told}
    own = (c for c in table.characters.values() if viewer.is_member(c.owner_id) and not c.is_out)
    return {
        **next_date(view),
        **news_context(viewer),
        "missed": missed,
        "last_time": None if is_told else last and last_time(viewer, last),
        "asked": [each for each in table.prompts_for(viewer) if each.kind in _FOR_A_PLAYER],
        "advances": own_advances(view)["waiting"],
        "own": [sheet_of(viewer, character.pk) for character in own],
        "clocks": [c for c in running_clocks(view)["clocks"] if c.filled < c.segments],
    }


def pane_context(view: PanelContext) -> Context:
    return home_context(view) | {"is_at_home": True} if is_at_home(view) else {}


def counts_context(view: PanelContext) -> Context:
    unread = unread_by(view.viewer) if view.viewer.member else None
    return {"unread": msgspec.json.encode(unread).decode()}


def dialog_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return news_context(viewer)


def _part(request: HttpRequest, viewer: Viewer, template: str, context: Context) -> HttpResponse:
    if context["missed"].told and "as" not in request.GET:
        keep_place(viewer)
    response = render(request, template, context)
    response["Last-Seq"] = viewer.campaign.last_seq
    return response


@page_of(CAMPAIGN)
def home(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    context = page_context(request, viewer)
    context |= home_context(context["panel_context"], **validated(MissedInput, request.GET))
    return _part(request, viewer, "home/home.html", context)


@page_of(CAMPAIGN)
def missed(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    absence = absence_of(viewer, **validated(MissedInput, request.GET))
    context = page_context(request, viewer) | {"missed": absence}
    return _part(request, viewer, "home/missed.html", context)
