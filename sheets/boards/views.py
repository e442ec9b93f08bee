"""What a board fetches, its dialogs, and a character beside it."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.inputs import Id, validated
from campaigns.models import Campaign
from campaigns.web.visits import page_of
from sheets.boards.audience import may_change
from sheets.boards.lines import End, end_for, pin_lines
from sheets.boards.models import BOARD, PIN, RELATION, Pin, Relation, pins_of, relations_of
from sheets.boards.things import ThingField, thing_in, written_as
from sheets.boards.visibility import see_board
from sheets.core.access import CHARACTER, characters_of
from sheets.core.queries import sheet_of
from sheets.journal.api import TitleInput
from sheets.journal.listing import matches
from sheets.journal.models import Page, PageKind, pages_of
from sheets.journal.unread import mark_read
from sheets.journal.views import journal_views
from sheets.models import Character
from sheets.web.dialogs import dialog_view
from sheets.web.panels import Context
from sheets.web.screens import table_viewer
from sheets.web.updates import common_context

_MOST_FOUND, _MOST_LABELS = 8, 30


class RelatingInput(TitleInput):
    vars()["from"] = ThingField()
    to = ThingField(required=False)
    board = Id(required=False)


def _as_json(viewer: Viewer, board: Page) -> HttpResponse:
    content = msgspec.json.encode(see_board(viewer, board))
    return HttpResponse(content, content_type="application/json")


@page_of(BOARD)
def board_data(request: HttpRequest, viewer: Viewer, board: Page) -> HttpResponse:
    """Unlike the API, it knows "View as"."""
    mark_read(request, viewer, board.pk)
    return _as_json(viewer, board)


@require_safe
def table_board(request: HttpRequest, code: str, id: int) -> HttpResponse:
    viewer = table_viewer(code)
    return _as_json(viewer, BOARD.get(viewer, {"id": id}))


@page_of(BOARD)
def board_list(request: HttpRequest, viewer: Viewer, board: Page) -> HttpResponse:
    seen = see_board(viewer, board)
    context = {"board": seen, "lines": pin_lines(seen)}
    return render(request, "boards/lines.html#list", common_context(viewer) | context)


def _character(request: HttpRequest, viewer: Viewer, character: Character) -> Context:
    return {"c": sheet_of(viewer, character.pk)}


character_relations, character_part = journal_views(CHARACTER, _character, "boards/character.html")


def _found(viewer: Viewer, typed: str) -> list[End]:
    """The newest pages first, as one has often just made what one is looking for."""
    characters = characters_of(viewer).values_list("pk", "name")
    pages = pages_of(viewer).reverse().values_list("pk", "title")
    ends = [End(f"page:{pk}", title) for pk, title in pages]
    ends += [End(f"character:{pk}", name) for pk, name in characters]
    found = [end for end in ends if matches(end.title, typed)]
    return sorted(found, key=lambda end: not end.title.casefold().startswith(typed.casefold()))


def _pinned_on(viewer: Viewer, board_id: int) -> set[str]:
    pins = pins_of(viewer).filter(board=board_id).values_list("page", "character")
    return {written_as(*ids) for ids in pins}


def pinning_context(request: HttpRequest, viewer: Viewer, board: Page) -> Context:
    typed = " ".join(validated(TitleInput, request.GET)["q"].split())
    found, pinned = _found(viewer, typed), _pinned_on(viewer, board.pk) | {board.subject}
    return {
        "board": board,
        "typed": typed,
        "found": [end for end in found if end.thing not in pinned][:_MOST_FOUND],
        "is_known": any(end.title.casefold() == typed.casefold() for end in found),
        "kinds": {kind: label for kind, label in PageKind.choices if kind != PageKind.BOARD},
    }


def relating_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    query = validated(RelatingInput, request.GET)
    context = {
        "start": end_for(thing_in("from", viewer, query["from"])),
        "board_id": query.get("board"),
    }
    if "to" in query:
        end = end_for(thing_in("to", viewer, query["to"]))
        labels = relations_of(viewer).reverse().values_list("label", flat=True)[: 10 * _MOST_LABELS]
        return context | {"end": end, "labels": list(dict.fromkeys(labels))[:_MOST_LABELS]}
    found = [end for end in _found(viewer, query["q"]) if end.thing != query["from"]]
    if "board" in query:
        pinned = _pinned_on(viewer, query["board"])
        found = [end for end in found if end.thing in pinned]
    return context | {"found": found[:_MOST_FOUND], "typed": query["q"]}


def pin_context(request: HttpRequest, viewer: Viewer, pin: Pin) -> Context:
    is_unshared = pin.page is not None and not (pin.page.everybody or pin.page.author_id)
    return {"pin": pin, "end": end_for(pin.thing), "shares": is_unshared and pin.board.everybody}


def relation_context(request: HttpRequest, viewer: Viewer, relation: Relation) -> Context:
    start, end = map(end_for, relation.ends)
    return {
        "relation": relation,
        "start": start,
        "end": end,
        "may_change": may_change(viewer, relation),
    }


board_dialog = dialog_view(BOARD)
pin_dialog = dialog_view(PIN)
relation_dialog = dialog_view(RELATION)
