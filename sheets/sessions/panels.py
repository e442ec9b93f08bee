"""The running session at the top of every screen, and the sessions as a filter of the log."""

from sheets.models import GameSession
from sheets.resolution.actions.bonds import bonds_due
from sheets.sessions.recap import SeenSession
from sheets.web.panels import (
    Context,
    PanelContext,
)


def _seen(session: GameSession) -> SeenSession:
    return SeenSession(*(getattr(session, field) for field in SeenSession.__struct_fields__))


def title_context(view: PanelContext) -> Context:
    running = view.table.running_session
    session = running and _seen(running)
    tests_bonds = session and view.viewer.is_gm and bonds_due(view.table.campaign).exists()
    return {"session": session, "tests_bonds": tests_bonds}


def log_filter(view: PanelContext) -> Context:
    return {"sessions": [_seen(session) for session in view.table.sessions]}
