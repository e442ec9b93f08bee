"""The running session at the top of every screen, its last dialog, and the log's filter."""

from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.clocks.views import running_clocks
from sheets.core.queries import Table
from sheets.models import GameSession
from sheets.resolution.actions.bonds import bonds_due
from sheets.scenes.visibility import see_setting
from sheets.sessions.models import next_session_of
from sheets.sessions.recap import SeenSession
from sheets.web.panels import (
    Context,
    PanelContext,
)


def _seen(session: GameSession) -> SeenSession:
    return SeenSession(*(getattr(session, field) for field in SeenSession.__struct_fields__))


def title_context(view: PanelContext) -> Context:
    running = view.table.running_session
    return {"session": running and _seen(running), "is_between": is_between_sessions(view)}


def next_date(view: PanelContext) -> Context:
    return {"starts_at": view.table.once(next_session_of).upcoming}


def is_between_sessions(view: PanelContext) -> bool:
    """A table that never starts a session, and sets no date, is always at play."""
    table = view.table
    return not table.running_session and bool(table.sessions or next_date(view)["starts_at"])


def ending_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    table = Table(campaign)
    clocks = running_clocks(PanelContext(table, viewer))["clocks"]
    npcs = [npc for npc in table.npcs_for(viewer) if not npc.hidden]
    people = see_setting(table, viewer).people
    return {
        "session": table.running_session,
        "clocks": [clock for clock in clocks if clock.filled < clock.segments],
        "in_scene": npcs,
        "people": people,
        "has_several": len(npcs) + len(people) > 1,
        "bonds": bonds_due(campaign),
        "starts_at": next_session_of(campaign).upcoming,
    }


def log_filter(view: PanelContext) -> Context:
    return {"sessions": [_seen(session) for session in view.table.sessions]}
