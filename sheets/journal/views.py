"""The journal at its own addresses, the same parts for beside a screen of play, and its dialogs."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access import CAMPAIGN, Target, Viewer, gm
from campaigns.inputs import Flag, Number, OptionalName, validated
from campaigns.models import Campaign
from campaigns.web.visits import View, page_of
from rules.npcs import PRESETS
from sheets.core.access import NPC
from sheets.core.visibility import see_npc
from sheets.journal import listing
from sheets.journal.api import TitleInput
from sheets.journal.audience import has_chosen_players
from sheets.journal.destinations import by_title, target_of
from sheets.journal.drawing import linked_text
from sheets.journal.links import Source
from sheets.journal.markup import key_of, titles_in
from sheets.journal.models import PAGE, Page, PageKind, pages_of
from sheets.journal.pictures import picture_response
from sheets.journal.sharing import reviews
from sheets.journal.unread import mark_read
from sheets.journal.visibility import see_page, texts_in
from sheets.models import Npc
from sheets.web.dialogs import dialog_view, render_dialog
from sheets.web.panels import Context
from sheets.web.screens import page_context, table_viewer

_LINES_AT_ONCE = 100
_MOST_MISSING_TITLES = 12


class ContentsInput(TitleInput):
    group = OptionalName()
    unread = Flag(default=False)
    most = Number(1, 2 * (limits.PAGES + limits.NPCS), default=_LINES_AT_ONCE)


def _contents(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    query = validated(ContentsInput, request.GET)
    found = listing.contents(viewer, query.get("group", ""), query["q"])
    # Nameless opponents are listed only for a GM who asks for NPCs, or for a name.
    is_filtered = query.get("group") or query["q"]
    lines = [line for line in found if is_filtered or not line.is_nameless]
    nameless, unread = len(found) - len(lines), [line for line in lines if line.is_unread]
    if query["unread"]:
        lines, nameless = unread, 0
    labels = dict(PageKind.choices) | ({listing.NPCS: _("NPCs")} if viewer.is_gm else {})
    return {
        "query": query,
        "lines": listing.illustrated(viewer, lines[: query["most"]]),
        "further": 2 * query["most"] if len(lines) > query["most"] else None,
        "groups": {group: labels[group] for group in listing.ICONS if group in labels},
        "icons": listing.ICONS,
        "nameless": nameless,
        "unread": len(unread),
    }


def _page(request: HttpRequest, viewer: Viewer, page: Page) -> Context:
    texts = texts_in(viewer, page)
    seen = see_page(viewer, page, texts)
    missing = {
        key_of(name := title.partition("#^")[0]): name
        for read in (texts.values() if seen.may_write else ())
        for title in titles_in(read.text)
        if not target_of(title, read.targets)[0] and len(title) <= limits.NAME
    }
    # A player's link does not lead to a page that is hidden from them, though the reader has one.
    existing = by_title(viewer) if missing else {}
    without_page = [title for key, title in missing.items() if key not in existing]
    reviewed = [is_reviewed(page) for is_reviewed in reviews if viewer.is_gm]
    return {
        "page": seen,
        "kinds": dict(PageKind.choices),
        "html": {
            field: linked_text(
                viewer, read.text, Source.of(page, field), read.targets, may_tick=seen.may_write
            )
            for field, read in texts.items()
        },
        "cover": page.picture_version,
        "missing": without_page[:_MOST_MISSING_TITLES],
        "author": page.author,
        "readers": [member for member in page.readers.all() if member.pk in (seen.members or ())],
        "has_chosen_players": viewer.is_gm and has_chosen_players(page),
        "has_review": any(each is not None for each in reviewed),
        "to_review": False in reviewed,
        "npc": see_npc(viewer, page.npc) if seen.npc and page.npc else None,
    }


def _npc(request: HttpRequest, viewer: Viewer, npc: Npc) -> Context:
    """Its page, if it has one."""
    gm(viewer)
    page = pages_of(viewer).filter(npc=npc).first()
    return _page(request, viewer, page) if page else {"npc": see_npc(viewer, npc)}


def journal_views(
    target: Target[Any], read: Callable[[HttpRequest, Viewer, Any], Context], part: str
) -> tuple[View, View]:
    """The whole screen, and its one part."""

    def opened(request: HttpRequest, viewer: Viewer, row: Any) -> Context:
        context = read(request, viewer, row)
        if "page" in context:
            mark_read(request, viewer, context["page"].id)
        return context

    @page_of(target)
    def whole(request: HttpRequest, viewer: Viewer, row: Any) -> HttpResponse:
        context = {} if target is CAMPAIGN else opened(request, viewer, row) | {"leaf": part}
        context |= _contents(request, viewer, viewer.campaign)
        return render(request, "journal/screen.html", page_context(request, viewer) | context)

    @page_of(target)
    def alone(request: HttpRequest, viewer: Viewer, row: Any) -> HttpResponse:
        return render(request, part, page_context(request, viewer) | opened(request, viewer, row))

    return whole, alone


journal, journal_part = journal_views(CAMPAIGN, _contents, "journal/contents.html")
page, page_part = journal_views(PAGE, _page, "journal/page.html")
npc, npc_part = journal_views(NPC, _npc, "journal/page.html")


@page_of(PAGE)
def picture_dialog(request: HttpRequest, viewer: Viewer, page: Page) -> HttpResponse:
    return render_dialog(
        request, viewer, "journal/dialogs.html#picture", **_page(request, viewer, page)
    )


@require_safe
def table_picture(request: HttpRequest, code: str, id: int, picture: str = "") -> HttpResponse:
    viewer = table_viewer(code)
    return picture_response(request, viewer, PAGE.get(viewer, {"id": id}), picture)


def new_page_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"kinds": dict(PageKind.choices)}


def page_dialog_context(request: HttpRequest, viewer: Viewer, page: Page) -> Context:
    return _page(request, viewer, page) | {"presets": PRESETS}


page_dialog = dialog_view(PAGE)
