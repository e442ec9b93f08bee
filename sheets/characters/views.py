"""A sheet on screen and on paper, and its dialogs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.web.visits import page_of
from sheets.characters.api import portrait_response
from sheets.characters.panels import details_context
from sheets.core.access import CHARACTER, may_edit
from sheets.core.queries import Table, sheet_of
from sheets.models import Character
from sheets.web.panels import Context, PanelContext
from sheets.web.screens import page_context, render_screen, table_viewer
from sheets.web.updates import render_part


@page_of(CHARACTER)
def print_sheet(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    view = PanelContext(Table(viewer.campaign), viewer, character.pk)
    context = details_context(view) | {"panel_context": view}
    return render(request, "characters/print.html", page_context(request, viewer) | context)


@page_of(CHARACTER)
def sheet(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    context = {
        "character_id": character.pk,
        "character_name": character.name,
        "may_edit": may_edit(viewer, character),
    }
    return render_screen(
        request, viewer, "characters/sheet.html", f"sheet:{character.pk}", **context
    )


@page_of(CHARACTER)
def card(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    view = PanelContext(Table(viewer.campaign), viewer, character.pk)
    context = {"c": sheet_of(viewer, character.pk)}
    return HttpResponse(render_part("characters/card.html", view, context))


@require_safe
def table_portrait(request: HttpRequest, code: str, id: int) -> HttpResponse:
    viewer = table_viewer(code)
    return portrait_response(CHARACTER.get(viewer, {"id": id}))


def character_context(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    return {"c": sheet_of(viewer, character.pk)}
