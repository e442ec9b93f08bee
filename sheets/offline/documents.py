"""The documents that are read without the server. Each holds its pictures, and no script."""

import re
from datetime import timedelta

from django.http import HttpRequest
from django.urls import resolve
from django.utils import timezone

from campaigns import limits
from campaigns.access import Viewer
from campaigns.errors import NotFound
from campaigns.masks import as_read
from sheets.boards.visibility import see_board
from sheets.characters.api import portrait_response
from sheets.characters.panels import details_context
from sheets.core.access import CHARACTER, own_characters_of
from sheets.core.queries import Table
from sheets.journal.drawing import linked_text
from sheets.journal.links import Source
from sheets.journal.models import PAGE, Page, PageKind
from sheets.journal.pictures import picture_response
from sheets.sessions.recap import recap_of
from sheets.web.inlining import data_address, styles_in_one
from sheets.web.panels import Context, PanelContext
from sheets.web.updates import render_part

_STYLE_SHEETS = (
    *("tokens", "base", "controls", "layout", "screens", "game", "dice", "scene", "party"),
    *("sheet", "log", "journal", "texts", "sessions", "endings", "library", "chat", "home", "copy"),
)
# What people type is escaped, so these find only the templates' own tags.
_PICTURE = re.compile(r'(<img [^>]*?src=")(/[^"?]*)[^"]*("[^>]*>)')
_OWN_LINK = re.compile(r'(<a [^>]*?)href="/[^"]*"')


def styles() -> str:
    return styles_in_one(*_STYLE_SHEETS)


def own_sheets(viewer: Viewer) -> list[tuple[int, str]]:
    return list(own_characters_of(viewer).values_list("pk", "name"))


def _picture_at(viewer: Viewer, address: str) -> bytes:
    """Through the same filters as a request for it."""
    route = resolve(address)
    if route.url_name == "get_portrait":
        return portrait_response(CHARACTER.get(viewer, route.kwargs)).content
    page, key = PAGE.get(viewer, route.kwargs), route.kwargs.get("picture", "")
    return picture_response(HttpRequest(), viewer, page, key).content


def document(
    view: PanelContext, name: str, context: Context, *, room: int = limits.COPIED_PICTURE_BYTES
) -> str:
    """Pictures are taken in until they have used up its `room`, in bytes."""
    own = {"is_copy": True, "table_code": None, "sheets": own_sheets(view.viewer)}
    html = render_part(f"offline/{name}.html", view, own | context)

    def inlined(found: re.Match[str]) -> str:
        nonlocal room
        try:
            picture = _picture_at(view.viewer, found[2]) if room > 0 else b""
        except NotFound:
            return ""
        room -= len(picture)
        return found[1] + data_address(picture, "image/webp") + found[3] if picture else ""

    return _PICTURE.sub(inlined, html)


def sheet_context(view: PanelContext) -> Context:
    return details_context(view) | {"may_edit": False, "may_play": False}


def page_document(viewer: Viewer, page: Page, *, pictures: bool) -> str:
    context: Context = {
        "page": page,
        "html": linked_text(viewer, as_read(viewer, page, "text"), Source.of(page, "text")),
    }
    if page.kind == PageKind.BOARD:
        board = see_board(viewer, page)
        titles = {pin.thing: pin.title for pin in board.pins}
        context["pins"] = board.pins
        context["threads"] = [(titles[r.from_], r.label, titles[r.to]) for r in board.relations]
    view = PanelContext(Table(viewer.campaign), viewer)
    return document(view, "page", context, room=limits.COPIED_PICTURE_BYTES if pictures else 0)


def sheet_file(viewer: Viewer, character_id: int, utc_offset: int) -> str:
    """A GM gets what the whole table knows, so that the file can be handed to a player."""
    campaign = viewer.campaign
    reader = Viewer(campaign) if viewer.is_gm else viewer
    view = PanelContext(Table(campaign), reader, character_id)
    last = campaign.game_sessions.exclude(last_seq=None).last() or campaign.game_sessions.last()
    context = {"styles": styles(), "now": timezone.now(), "recap": last and recap_of(last)}
    with timezone.override(timezone.get_fixed_timezone(timedelta(minutes=utc_offset))):
        return _OWN_LINK.sub(r"\1", document(view, "file", sheet_context(view) | context))
