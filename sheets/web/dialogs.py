"""Dialogs that open by name. Each is the partial of that name in its template."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CAMPAIGN, Right, Target, Viewer
from campaigns.errors import NotFound
from campaigns.web.visits import View, page_of
from sheets.core.access import CHARACTER, NPC
from sheets.core.queries import Table
from sheets.models import PromptKind
from sheets.web.panels import Context, PanelContext
from sheets.web.updates import common_context

DialogContext = Callable[[HttpRequest, Viewer, Any], Context]


@dataclass(frozen=True)
class Dialog:
    template: str
    right: Right
    context: DialogContext | None


DIALOGS: dict[tuple[Target[Any], str], Dialog] = {}


def add_dialogs(
    template: str, *names: str, on: Target[Any], by: Right, context: DialogContext | None = None
) -> None:
    """`context` takes the request, the viewer and what the URL names."""
    for name in names:
        DIALOGS[on, name] = Dialog(f"{template}#{name}", by, context)


def render_dialog(
    request: HttpRequest, viewer: Viewer, template: str, **context: Any
) -> HttpResponse:
    """Lists are passed uncalled, so that a dialog reads only those that it shows."""
    table = Table(viewer.campaign)
    lists = {
        "party": lambda: table.characters_for(viewer),
        "opponents": lambda: table.opponents_for(viewer),
        "open_costs": lambda: sum(
            each.kind == PromptKind.COST for each in table.prompts_for(viewer)
        ),
        "members": lambda: table.members,
        "traits": lambda: table.traits,
        "players": lambda: [seat for seat in table.members if not seat.is_gm],
        "panel_context": PanelContext(table, viewer),
    }
    return render(request, template, common_context(viewer) | lists | context)


def dialog_view(target: Target[Any]) -> View:
    @page_of(target)
    def view(request: HttpRequest, viewer: Viewer, row: Any, name: str) -> HttpResponse:
        dialog = DIALOGS.get((target, name))
        if dialog is None:
            raise NotFound
        dialog.right(viewer, row)
        context = dialog.context(request, viewer, row) if dialog.context else {}
        return render_dialog(request, viewer, dialog.template, **context)

    return view


campaign_dialog = dialog_view(CAMPAIGN)
character_dialog = dialog_view(CHARACTER)
npc_dialog = dialog_view(NPC)
