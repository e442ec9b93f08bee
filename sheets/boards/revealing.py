"""Revealing a pin or a thread, hiding it again, and the undo of a reveal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Id, Input
from campaigns.log.access import ChainedEvent
from campaigns.log.events import of_kind, ref
from campaigns.log.visibility import undone_in
from campaigns.models import Event
from campaigns.stored import stored_as
from sheets.boards.audience import place, players_who_see
from sheets.boards.events import BoardRevealed
from sheets.boards.models import (
    PIN,
    RELATION,
    Pin,
    Relation,
    Thing,
    columns_for,
    pins_of,
)
from sheets.boards.things import board_in
from sheets.journal.audience import record_for
from sheets.journal.destinations import title_of
from sheets.journal.models import Page
from sheets.journal.sharing import awaits_review, share_pages, unshare_pages


class RevealPinInput(Input):
    share = Flag(default=False, help_text="If everybody sees the board, share the pin's page too.")


class RevealRelationInput(Input):
    board = Id(
        required=False,
        help_text="Reveal the pins of its ends on this board too. "
        "If everybody sees the board, their pages are shared.",
    )


def _pages_to_share(pins: Sequence[Pin]) -> list[Page]:
    """Refuses what would leave a pin unseen. A player's page is theirs to share."""
    pages = []
    for pin in pins:
        page, board = pin.page, pin.board
        if page is None or page.everybody or page.author_id:
            continue
        if board.everybody and awaits_review(page):
            message = _("“%(name)s” was imported. Open its page, and review it first.")
            raise Conflict(message % {"name": page.title})
        if board.everybody:
            pages.append(page)
        elif board.insiders - page.insiders:
            message = _("Share the page “%(name)s” with this board’s readers first.")
            raise Conflict(message % {"name": page.title})
    return pages


def _reveal(play: Play, target: Pin | Relation, pins: Sequence[Pin], *, share: bool) -> Event:
    shared = share_pages(play, _pages_to_share(pins)) if share else []
    rows: list[Pin | Relation] = [target, *(pin for pin in pins if pin != target)]
    uncovered = [row for row in rows if row.hidden]
    if not (uncovered or shared):
        raise Conflict(_("That is revealed already."))
    for row in rows:
        # It has its pages as they were before they were shared.
        row.refresh_from_db()
    for row in uncovered:
        place(play, row, hidden=False)
    for row in (target, *uncovered):
        play.touch(row.subject)
    needs = dict.fromkeys([*pins, *(page for row in rows for page in row.pages)])
    happened = BoardRevealed(
        ref(target), [*map(ref, needs)], [*map(ref, uncovered)], [*map(ref, shared)]
    )
    return record_for(play, happened, players_who_see(target))


def _pin_of(play: Play, board: Page, thing: Thing) -> Pin | None:
    """A player may have pinned what a GM has hidden there. That one then stands for both."""
    pins = pins_of(play.viewer).filter(board=board, **columns_for(thing))
    return pins.order_by("hidden", "pk").first()


@action(on=PIN, by=gm, takes=RevealPinInput)
def reveal_pin(play: Play, pin: Pin, *, share: bool) -> Event:
    """Reveal a pin to the players who see its board and its thing. Undo takes it back."""
    if (twin := _pin_of(play, pin.board, pin.thing)) and pin.hidden and not twin.hidden:
        raise Conflict(_("%(name)s is on this board already.") % {"name": title_of(pin.thing)})
    return _reveal(play, pin, [pin], share=share)


@action(on=RELATION, by=gm, takes=RevealRelationInput)
def reveal_relation(play: Play, relation: Relation, *, board: int | None = None) -> Event:
    """Reveal a relation to the players who see both of its ends. Undo takes it back."""
    if board is None:
        return _reveal(play, relation, [], share=False)
    on = board_in("board", play.viewer, board)
    pins = [pin for thing in relation.ends if (pin := _pin_of(play, on, thing))]
    return _reveal(play, relation, pins, share=True)


def _hide(play: Play, row: Pin | Relation) -> Event:
    if row.hidden:
        raise Conflict(_("That has already been dealt with."))
    return place(play, row, hidden=True)


@action(on=PIN, by=gm)
def hide_pin(play: Play, pin: Pin) -> Event:
    """Hide a pin from the players. Its page stays shared."""
    return _hide(play, pin)


@action(on=RELATION, by=gm)
def hide_relation(play: Play, relation: Relation) -> Event:
    """Hide a relation from the players."""
    return _hide(play, relation)


@contextmanager
def hiding_again(play: Play, target: ChainedEvent) -> Iterator[None]:
    """Around an undo."""
    yield
    undone = undone_in(play.events)
    for event, revealed in of_kind(target.chain, BoardRevealed):
        if event.seq in undone:
            for each in revealed.uncovered:
                rows = stored_as(each.object).rows_of(play.campaign)
                for row in rows.filter(pk=each.id, hidden=False):
                    place(play, row, hidden=True)
            unshare_pages(play, revealed.shared)
