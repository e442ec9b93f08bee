"""Who may change a page, and who is told when it changes."""

from collections.abc import Set

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions.play import Play
from campaigns.errors import Forbidden
from campaigns.log.events import EventData
from campaigns.models import Audience, Event
from sheets.journal.models import Page


def may_manage(viewer: Viewer, page: Page) -> bool:
    return viewer.is_gm or viewer.is_member(page.author_id)


def may_write(viewer: Viewer, page: Page) -> bool:
    return may_manage(viewer, page) or (viewer.member is not None and page.is_writable)


def author(viewer: Viewer, page: Page) -> None:
    """A GM, or the player who began the page."""
    if not may_manage(viewer, page):
        raise Forbidden(_("That page belongs to somebody else."))


def writer(viewer: Viewer, page: Page) -> None:
    if not may_write(viewer, page):
        raise Forbidden(_("Only the GM can do that."))


def readers_of(page: Page) -> set[int] | None:
    """The players who see it, or None for everybody."""
    return set() if page.removed else None if page.everybody else page.insiders


def has_chosen_players(page: Page) -> bool:
    """Whether a player who is still at the table began it or was given it."""
    members = [*page.readers.all(), page.author]
    return any(member and not (member.removed or member.is_gm) for member in members)


def record_for_readers(
    play: Play, page: Page, happened: EventData, *earlier: set[int] | None
) -> Event:
    """Tells those who see the page, and those who saw it `earlier`. It names none of them."""
    play.touch(page.subject)
    return record_for(play, happened, readers_of(page), *earlier)


def record_for(play: Play, happened: EventData, *circles: Set[int] | None) -> Event:
    """Tells the GMs and these players. None stands for everybody."""
    if None in circles:
        return play.record(happened)
    players = {member_id for circle in circles for member_id in circle or ()}
    for member_id in players:
        play.touch(f"member:{member_id}")
    return play.record(happened, audience=Audience.SECRET if players else Audience.GM)
