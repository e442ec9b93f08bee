"""Pinning a thing to a board, moving it, and taking it off."""

import math
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns import limits
from campaigns.actions.editing import ensure_room
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Choice, Flag, Input, Name
from campaigns.log.events import ref
from campaigns.models import Event
from campaigns.stored import ensure_room_for
from campaigns.stored.secrecy import ensure_may_write
from sheets.boards.audience import board_writer, place, players_who_see, remove
from sheets.boards.events import PinMoved
from sheets.boards.models import (
    BOARD,
    FULL_BOARD,
    PIN,
    REMOVED_PIN,
    Pin,
    Thing,
    columns_for,
    pins_of,
)
from sheets.boards.things import ThingField, thing_in
from sheets.journal.actions import add_page
from sheets.journal.audience import record_for, record_for_readers, writer
from sheets.journal.destinations import title_of
from sheets.journal.events import PagePlaced
from sheets.journal.models import Page, PageKind
from sheets.journal.sharing import share_with

_OFF_THE_BOARD = gettext_lazy("Please enter a number from 0 to 1.")


class Position(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        problems = ("required", "null", "invalid", "overflow", "min_value", "max_value")
        messages: Any = dict.fromkeys(problems, _OFF_THE_BOARD)
        super().__init__(min_value=0, max_value=1, error_messages=messages, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


class PositionInput(Input):
    x = Position(help_text="From the left edge.")
    y = Position(help_text="From the top edge.")


class NewPinInput(PositionInput):
    thing = ThingField(required=False, help_text="Such as `page:7` or `character:3`.")
    title = Name(required=False, help_text="In place of a `thing`: the title of a new page.")
    kind = Choice(PageKind, default=PageKind.NOTE, help_text="That new page's.")
    hidden = Flag(default=False, help_text="For GMs only.")


def _ensure_may_stand_on(play: Play, board: Page, thing: Thing) -> None:
    """It goes by what this member sees, so that a refusal tells of no hidden pin."""
    seen = pins_of(play.viewer).filter(board=board)
    if seen.filter(**columns_for(thing)).exists():
        raise Conflict(_("%(name)s is on this board already.") % {"name": title_of(thing)})
    ensure_room(seen, limits.PINS, str(FULL_BOARD))
    ensure_room_for(Pin, board)


def _new_page(play: Play, board: Page, title: str, kind: PageKind) -> Page:
    """A GM's is hidden. A player's is for those who see the board."""
    is_players = not play.viewer.is_gm
    page = add_page(play, title=title, kind=kind, everybody=is_players and board.everybody)
    record_for_readers(play, page, PagePlaced(ref(page)))
    others = board.insiders - {page.author_id}
    if is_players and not board.everybody and others:
        share_with(play, page, everybody=False, members=others)
    return page


@action(on=BOARD, by=writer, takes=NewPinInput)
def add_pin(
    play: Play, board: Page, *, kind: PageKind, thing: str = "", title: str = "", **values: Any
) -> Event:
    """Pin a page or a character to a board."""
    ensure_may_write(play.viewer, Pin, ["hidden"] if values["hidden"] else [])
    if thing:
        pinned = thing_in("thing", play.viewer, thing)
    elif title:
        pinned = _new_page(play, board, title, kind)
    else:
        raise Invalid("thing", _("Please choose one."))
    if pinned == board:
        raise Invalid("thing", _("A board cannot be pinned on itself."))
    _ensure_may_stand_on(play, board, pinned)
    return place(play, Pin(board=board, **columns_for(pinned), **values))


@action(on=PIN, by=board_writer, takes=PositionInput)
def move_pin(play: Play, pin: Pin, *, x: float, y: float) -> Event:
    """Move a pin on its board."""
    play.save_final(pin, x=x, y=y)
    return record_for(play, PinMoved(ref(pin)), players_who_see(pin))


@action(on=PIN, by=board_writer)
def remove_pin(play: Play, pin: Pin) -> Event:
    """Take a pin off its board. Its thing and its relations stay, and it can be restored."""
    return remove(play, pin)


@action(on=REMOVED_PIN, by=board_writer)
def restore_pin(play: Play, pin: Pin) -> Event:
    """Put a pin back. A player may restore those that they have taken off."""
    _ensure_may_stand_on(play, pin.board, pin.thing)
    return place(play, pin, removed=False, removed_by=None)
