"""The running session at the top of every screen, and the sessions as a filter of the log."""

from campaigns.models import Campaign
from sheets.resolution.actions.bonds import bonds_due
from sheets.sessions.recap import SeenSession
from sheets.web.panels import (
    Context,
    PanelContext,
)


def _newest_first(campaign: Campaign) -> list[SeenSession]:
    columns = campaign.game_sessions.reverse().values_list(*SeenSession.__struct_fields__)
    return [SeenSession(*values) for values in columns]


def title_context(view: PanelContext) -> Context:
    running = (each for each in view.table.once(_newest_first) if each.last_seq is None)
    session = next(running, None)
    tests_bonds = session and view.viewer.is_gm and bonds_due(view.table.campaign).exists()
    return {"session": session, "tests_bonds": tests_bonds}


def log_filter(view: PanelContext) -> Context:
    return {"sessions": view.table.once(_newest_first)}
