"""The list of game sessions, their pages, and their parts on the screens of play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CAMPAIGN, Viewer
from campaigns.masks import as_read
from campaigns.models import Campaign
from campaigns.stored.secrecy import may_read
from campaigns.web.visits import page_of
from sheets.core.access import GAME_SESSION
from sheets.models import GameSession
from sheets.sessions.chart import charts_of
from sheets.sessions.ending import is_empty
from sheets.sessions.models import next_session_of
from sheets.sessions.recap import recap_of
from sheets.web.screens import page_context


@page_of(CAMPAIGN)
def sessions(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> HttpResponse:
    newest_first = campaign.game_sessions.reverse()
    waiting = next_session_of(campaign)
    context = {
        "sessions": [(each, as_read(viewer, each, "summary")) for each in newest_first],
        "prep": waiting.prep if may_read(viewer, waiting, "prep") else "",
    }
    return render(request, "sessions/sessions.html", page_context(request, viewer) | context)


@page_of(GAME_SESSION)
def recap(request: HttpRequest, viewer: Viewer, session: GameSession) -> HttpResponse:
    story = recap_of(session, viewer)
    context = {
        "session": session,
        "recap": story,
        "charts": charts_of(story),
        "without_chart": [arc for arc in story.eventful_arcs if story.is_flat(arc)],
        "may_reopen": viewer.is_gm
        and session.last_seq
        and session == viewer.campaign.game_sessions.last(),
        "may_delete": viewer.is_gm and is_empty(session),
        "has_secrets": any(line.secret for line in story.story),
    }
    return render(request, "sessions/recap.html", page_context(request, viewer) | context)
