"""Choosing who sees a page, showing it, and keeping it at hand."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.hook import Hook
from campaigns.inputs import Flag, Id, Input, Many
from campaigns.log.events import Ref, data_of, ref
from campaigns.models import Audience, Event
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.journal.audience import author, has_chosen_players, readers_of, record_for_readers
from sheets.journal.events import PagePlaced, PageShown
from sheets.journal.links import bind_around
from sheets.journal.models import PAGE, Page

# Each says whether a GM has seen a page as the players get it, or None if it has no such review.
reviews: Hook[Callable[[Page], bool | None]] = Hook()


class ShareInput(Input):
    everybody = Flag(required=False)
    members = Many(Id(), limits.MEMBERS, help_text="Who sees it, if not everybody does.")
    writable = Flag(
        required=False, help_text="Its readers may add to it. Sent alone, they stay the same."
    )


class ShowInput(Input):
    everybody = Flag(default=False, help_text="Share it with everybody first.")
    since = since_field()


class PinInput(Input):
    pinned = Flag(default=True)


def _share(play: Play, page: Page, everybody: bool, members: list[int]) -> Event:
    earlier = readers_of(page)
    page.readers.set([] if everybody else members)
    # What was shown to a few is not put before the whole table by sharing it.
    stays_shown = page.everybody if everybody else bool(members)
    play.save_final(page, everybody=everybody, on_table=page.on_table and stays_shown)
    bind_around(play, page)
    return record_for_readers(play, page, PagePlaced(ref(page)), earlier)


@action(on=PAGE, by=author, takes=ShareInput)
def share_page(
    play: Play,
    page: Page,
    *,
    everybody: bool | None = None,
    members: list[int] | None = None,
    writable: bool | None = None,
) -> Event:
    """Say who sees a page, in place of the earlier choice. With nobody named, sharing stops.

    GMs see every page, and a player those that they began.
    """
    chosen = set(members or ())
    if play.campaign.members.filter(pk__in=chosen, removed=False).count() != len(chosen):
        raise Invalid("members", _("That member is not in this campaign."))
    if writable is not None:
        play.save_final(page, writable=writable)
        if everybody is None and members is None:
            return record_for_readers(play, page, PagePlaced(ref(page)))
    return _share(play, page, bool(everybody), list(chosen))


def awaits_review(page: Page) -> bool:
    """An import may have brought secrets into it since a GM last looked."""
    return any(is_reviewed(page) is False for is_reviewed in reviews)


def share_with(play: Play, page: Page, *, everybody: bool, members: Iterable[int]) -> None:
    """As a step of another action. The members stay stored while everybody sees the page."""
    seated = play.campaign.members.filter(pk__in=members, removed=False)
    readers = list(seated.values_list("pk", flat=True))
    share_page.perform_watched(play, page, everybody=everybody, members=readers)
    page.readers.set(readers)


def share_pages(play: Play, pages: Iterable[Page]) -> list[Page]:
    """With everybody. Returns those that not everybody saw before."""
    shared: list[Page] = []
    for page in pages:
        if page in shared:
            page.everybody = True
        elif not (page.everybody or awaits_review(page)):
            share_with(
                play, page, everybody=True, members=page.readers.values_list("pk", flat=True)
            )
            shared.append(page)
    return shared


def unshare_pages(play: Play, shared: Iterable[Ref]) -> None:
    """Takes `share_pages` back. Undo could not, as a page can be deleted for good meanwhile."""
    for page in play.campaign.pages.filter(pk__in=[each.id for each in shared], everybody=True):
        share_with(play, page, everybody=False, members=page.readers.values_list("pk", flat=True))


@action(on=PAGE, by=gm, takes=ShowInput)
def show_page(play: Play, page: Page, *, everybody: bool, since: int | None = None) -> Event:
    """Put a page into the scene of those who may see it, and of the table screen if everybody may.

    It stays there until it is taken off, another is shown to them, or a new scene begins.
    """

    def is_by_another_gm(shown: Event) -> bool:
        is_this_page = data_of(shown, PageShown).page.id == page.pk
        return is_this_page and not play.viewer.is_member(shown.actor_id)

    if everybody and not page.everybody:
        _share(play, page, True, [])
    else:
        ensure_not_done_since(play, since, PageShown, is_same=is_by_another_gm)
    if not (page.everybody or has_chosen_players(page)):
        raise Conflict(_("No player may see this page yet. Share it first."))
    _take_off_those_covered_by(page)
    play.save_final(page, on_table=True, shown_in=play.next_seq)
    return record_for_readers(play, page, PageShown(ref(page)))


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


def _take_off_those_covered_by(page: Page) -> None:
    """One that others have before them too stays, or they would notice a private showing."""
    readers, shown = readers_of(page), Page.objects.filter(campaign=page.campaign_id, on_table=True)
    if readers is not None:
        private = shown.filter(everybody=False).without_texts().prefetch_related("readers")
        shown = shown.filter(pk__in=[other.pk for other in private if other.insiders <= readers])
    shown.update(on_table=False)


def stop_showing_all(play: Play) -> None:
    Page.objects.filter(campaign=play.campaign, on_table=True).update(on_table=False)
