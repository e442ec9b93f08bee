"""Showing a page, taking that back, and keeping a page at hand."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Input
from campaigns.log.access import ChainedEvent
from campaigns.log.events import data_of, of_kind, ref
from campaigns.log.queries import load_chains
from campaigns.log.visibility import undone_in
from campaigns.models import Audience, Event
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.journal.audience import has_chosen_players, readers_of, record_for_readers
from sheets.journal.events import PagePlaced, PageShown
from sheets.journal.models import PAGE, Page
from sheets.journal.sharing import share_with, unshare_pages


class ShowInput(Input):
    everybody = Flag(default=False, help_text="Share it with everybody first.")
    since = since_field()


class PinInput(Input):
    pinned = Flag(default=True)


@action(on=PAGE, by=gm, takes=ShowInput)
def show_page(play: Play, page: Page, *, everybody: bool, since: int | None = None) -> Event:
    """Put a page into the scene of those who may see it, and of the table screen if everybody may.

    It stays there until it is taken off, another is shown to them, or a new scene begins. Undo
    takes back the sharing too.
    """

    def is_by_another_gm(shown: Event) -> bool:
        is_this_page = data_of(shown, PageShown).page.id == page.pk
        return is_this_page and not play.viewer.is_member(shown.actor_id)

    shares, own = everybody and not page.everybody, {page.shown_in} if page.on_table else set()
    if shares:
        share_with(play, page, everybody=True, members=page.readers.values_list("pk", flat=True))
    else:
        ensure_not_done_since(play, since, PageShown, is_same=is_by_another_gm)
    if not _has_readers(page):
        raise Conflict(_("No player may see this page yet. Share it first."))
    replaced = sorted((own | _take_off_those_covered_by(page)) - {0})
    happened = PageShown(ref(page), shares, replaced, page.shown_in or None)
    play.save_final(page, on_table=True, shown_in=play.next_seq)
    return record_for_readers(play, page, happened)


@action(on=PAGE, by=gm)
def stop_showing_page(play: Play, page: Page) -> Event:
    """Stop showing a page. It stays shared."""
    play.save_final(page, on_table=False)
    return record_for_readers(play, page, PagePlaced(ref(page)))


@action(on=PAGE, by=gm, takes=PinInput)
def pin_page(play: Play, page: Page, *, pinned: bool) -> Event:
    """Keep a page at hand on the dashboard, or take it off."""
    play.save_final(page, pinned=pinned)
    return play.record(PagePlaced(ref(page)), audience=Audience.GM)


def _has_readers(page: Page) -> bool:
    return page.everybody or has_chosen_players(page)


def _take_off_those_covered_by(page: Page) -> set[int]:
    """One that others have before them too stays, or they would notice a private showing."""
    readers, shown = readers_of(page), Page.objects.filter(campaign=page.campaign_id, on_table=True)
    if readers is not None:
        private = shown.filter(everybody=False).without_texts().prefetch_related("readers")
        shown = shown.filter(pk__in=[other.pk for other in private if other.insiders <= readers])
    showings = set(shown.values_list("shown_in", flat=True))
    shown.update(on_table=False)
    return showings


def stop_showing_all(play: Play) -> None:
    Page.objects.filter(campaign=play.campaign, on_table=True).update(on_table=False)


@contextmanager
def taking_the_showing_back(play: Play, target: ChainedEvent) -> Iterator[None]:
    """Around an undo."""
    yield
    for event, showing in of_kind([target.event], PageShown):
        if showing.shared is None:
            raise Conflict(
                _("That was shown before the upgrade. Take the page back with “Share…”.")
            )
        page = play.campaign.pages.filter(
            pk=showing.page.id, shown_in=event.seq, on_table=True
        ).first()
        if page:
            play.save_final(page, shown_in=showing.last_shown_in or 0)
            stop_showing_page.perform(play, page)
        if showing.shared:
            unshare_pages(play, [showing.page])
        if page:
            _show_again(play, showing.replaced)


def _show_again(play: Play, showings: list[int]) -> None:
    for chain in load_chains(play.campaign, showings).values():
        for event, showing in of_kind(chain, PageShown):
            page = play.campaign.pages.filter(pk=showing.page.id, removed=False).first()
            if not (page and _has_readers(page)) or event.seq in undone_in(chain):
                continue
            # What was shown to a few is not put before the whole table.
            if event.audience == Audience.ALL or not page.everybody:
                play.save_final(page, on_table=True, shown_in=event.seq)
                record_for_readers(play, page, PagePlaced(ref(page)))
