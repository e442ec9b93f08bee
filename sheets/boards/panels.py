"""Boards on the live screens. An open one hears where a pin has moved, or to read itself anew."""

from collections.abc import Iterator

import msgspec
from django.utils.html import format_html

from campaigns.log.events import Added, Dropped, of_kind
from campaigns.models import EVERYTHING
from sheets.boards.events import BoardRevealed, PinMoved, PinPlaced
from sheets.boards.lines import relation_lines
from sheets.boards.models import pins_of
from sheets.journal.panels import TITLES
from sheets.web.panels import Context, PanelContext
from sheets.web.updates import Update

RELATIONS = ("relation", *TITLES, "character.name", "character.removed")
_BOARDS = {
    *(EVERYTHING, *RELATIONS, f"event.{PinPlaced.kind}", f"event.{BoardRevealed.kind}"),
    *("page.kind", "page.picture_version", "character.portrait_version"),
    # A bond is a thread.
    *("item.name", "item.page", f"event.{Added.kind}", f"event.{Dropped.kind}"),
}


def board_news(update: Update) -> Iterator[str]:
    if update.screen == "settings":
        return
    if not update.outdated.isdisjoint(_BOARDS):
        yield '<i id="board-news" data-changed hidden></i>'
    elif ids := [moved.pin.id for _event, moved in of_kind(update.news, PinMoved)]:
        pins = pins_of(update.view.viewer).filter(pk__in=ids).values_list("pk", "x", "y")
        places = msgspec.json.encode(list(pins)).decode()
        yield format_html('<i id="board-news" data-moved="{}" hidden></i>', places)


def sheet_relations(view: PanelContext) -> Context:
    """The sheet shows its bonds itself."""
    lines = relation_lines(view.viewer, view.character, with_bonds=False)
    return {"lines": lines, "here": view.character.subject}
