"""Pages for reading: the rules, game sessions, and a sheet to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CAMPAIGN, Viewer
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from rules.odds import check_odds
from sheets.access import CHARACTER, GAME_SESSION
from sheets.models import Character, GameSession
from sheets.queries import Table
from sheets.recap import recap_of
from sheets.web.chart import charts_of
from sheets.web.panels import Look, sheet_context
from sheets.web.screens import page_context

# From a challenge with nothing that fits, to every die that a check can have.
POOLS = range(-1, 8)


@page_of(CAMPAIGN)
def rules(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    odds = [(pool, check_odds(pool).values()) for pool in POOLS]
    return render(request, "pages/rules.html", page_context(request, viewer) | {"odds": odds})


@page_of(CAMPAIGN)
def sessions(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    newest_first = list(campaign.game_sessions.reverse())
    running = any(session.last_seq is None for session in newest_first)
    context = {"sessions": newest_first, "running": running}
    return render(request, "pages/sessions.html", page_context(request, viewer) | context)


@page_of(GAME_SESSION)
def recap(request: HttpRequest, viewer: Viewer, session: GameSession) -> HttpResponse:
    story = recap_of(session)
    context = {"recap": story, "charts": charts_of(story)}
    return render(request, "pages/recap.html", page_context(request, viewer) | context)


@page_of(CHARACTER)
def print_sheet(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    context = sheet_context(Look(Table(viewer.campaign), viewer, character.pk))
    return render(request, "pages/print.html", page_context(request, viewer) | context)
