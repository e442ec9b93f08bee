"""Which pages are new to a member, or have changed since that member last opened them.

A mark is made when a page changes, and only for those who can notice the change. So whoever joins,
upgrades or imports begins without any.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.access import Viewer
from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.actions.transactions import writing
from campaigns.log.events import of_kind
from campaigns.log.visibility import see_entry
from campaigns.models import Campaign, Event, Member
from campaigns.stored.secrecy import may_read
from sheets.journal.events import PagePlaced
from sheets.journal.first_lines import undisguised
from sheets.journal.links import in_parts
from sheets.journal.models import Page, PageKind, Unread, pages_of
from sheets.web.updates import ids_in

# Boards are a feature above this one. A pin that only moves is no news.
BOARD_CHANGES = ("pin_placed", "relation_placed", "board_revealed")


def unread_of(viewer: Viewer) -> QuerySet[Unread]:
    return Unread.objects.filter(member=viewer.member, page__in=pages_of(viewer))


def mark_read(request: HttpRequest, viewer: Viewer, page_id: int) -> None:
    """No action: an event for each look would fill the log, and tell everybody who is reading."""
    marks = Unread.objects.filter(member=viewer.member, page=page_id)
    # A GM who takes a player's view reads nothing for them.
    if request.method == "GET" and "as" not in request.GET and marks.exists():
        # A database that is busy or full must not keep anybody from reading.
        with suppress(OperationalError), writing():
            marks.delete()


def _readers(campaign: Campaign, page: Page, *, but: Member | None) -> list[Viewer]:
    insiders = set() if page.everybody else page.insiders
    return [
        Viewer(campaign, member)
        for member in campaign.members.filter(removed=False)
        if member != but and (member.is_gm or page.everybody or member.pk in insiders)
    ]


def _mark(page: Page, viewers: Iterable[Viewer], *, is_new: bool = False) -> None:
    """A new page stays new, however often it changes."""
    marks = [Unread(page=page, member=each.member, is_new=is_new) for each in viewers]
    if is_new:
        Unread.objects.filter(page=page, member__in=[mark.member for mark in marks]).delete()
    Unread.objects.bulk_create(marks, ignore_conflicts=True)


def _players_notice(before: str, after: str) -> bool:
    """They may not know that some words have become a link, or where that leads."""
    return undisguised(before) != undisguised(after)


def mark_edit(play: Play, edit: TextEdit) -> None:
    if isinstance(page := edit.row, Page):
        readers = _readers(play.campaign, page, but=play.member)
        allowed = [each for each in readers if may_read(each, page, edit.field)]
        gms = [each for each in allowed if each.is_gm]
        _mark(page, allowed if allowed != gms and _players_notice(edit.before, edit.after) else gms)


@contextmanager
def marking_rewritten_pages(play: Play, page_ids: Iterable[int]) -> Iterator[None]:
    """Around an import, which writes past `save_fields`. It marks those that players read."""
    shared = Page.objects.filter(Q(everybody=True) | Q(readers__isnull=False))
    before: dict[int, str] = {}
    for ids in in_parts(page_ids):
        before.update(shared.filter(pk__in=ids).values_list("pk", "text"))
    yield
    for ids in in_parts(before):
        for page in Page.objects.filter(pk__in=ids).defer("gm_text"):
            if _players_notice(before[page.pk], page.text):
                _mark(page, _readers(play.campaign, page, but=play.member))


def mark_board(event: Event) -> None:
    if event.kind in BOARD_CHANGES:
        named = Page.objects.filter(pk__in=ids_in(event.about.split(), "page"))
        for board in named.filter(kind=PageKind.BOARD).without_texts():
            readers = _readers(event.campaign, board, but=event.actor)
            _mark(board, (each for each in readers if see_entry(each, [event])))


@contextmanager
def marking_the_new_page(play: Play, target: object) -> Iterator[None]:
    """Around an action that begins one."""
    yield
    for _event, placed in of_kind(play.events, PagePlaced):
        page = Page.objects.without_texts().get(pk=placed.page.id)
        _mark(page, _readers(play.campaign, page, but=play.member), is_new=True)


@contextmanager
def marking_for_new_readers(play: Play, page: Page) -> Iterator[None]:
    """Around sharing. A name alone, such as a scene makes for its people, is nothing to read."""
    earlier = _readers(play.campaign, page, but=play.member)
    yield
    if not (page.text or page.picture_version or page.kind == PageKind.BOARD):
        return
    readers = _readers(play.campaign, page, but=play.member)
    _mark(page, (each for each in readers if each not in earlier), is_new=True)
