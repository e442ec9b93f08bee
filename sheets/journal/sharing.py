"""Choosing who sees a page."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.hook import Hook
from campaigns.inputs import Flag, Id, Input, Many
from campaigns.log.events import Ref, ref
from campaigns.models import Event
from sheets.journal.audience import author, readers_of, record_for_readers
from sheets.journal.events import PagePlaced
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
    earlier = readers_of(page)
    page.readers.set([] if everybody else chosen)
    # What was shown to a few is not put before the whole table by sharing it.
    stays_shown = page.everybody if everybody else bool(chosen)
    play.save_final(page, everybody=bool(everybody), on_table=page.on_table and stays_shown)
    bind_around(play, page)
    return record_for_readers(play, page, PagePlaced(ref(page)), earlier)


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
