"""The whispers, posts and pages that a member has yet to read."""

import msgspec

from campaigns.access import Viewer
from campaigns.log.events import Chat, Whisper
from campaigns.log.queries import load_chains
from campaigns.log.visibility import SeenEvent, see_entry
from campaigns.models import EVERYTHING
from sheets.chat.unread import unread_posts_of
from sheets.journal.events import PagePlaced
from sheets.journal.unread import BOARD_CHANGES, unread_of
from sheets.web.entries import Drawn
from sheets.web.panels import Context
from sheets.web.updates import Update

_KINDS = (Chat.kind, Whisper.kind, PagePlaced.kind, *BOARD_CHANGES)
_MAY_BE_NEWS = {EVERYTHING, "page", *(f"event.{kind}" for kind in _KINDS)}
_MOST_POSTS_SHOWN, _MOST_PAGES_SHOWN = 30, 8


class Unread(msgspec.Struct):
    """The numbers of the events, oldest first, and how many pages are new or have changed."""

    whispers: list[int]
    posts: list[int]
    pages: int


def unread_by(viewer: Viewer) -> Unread:
    marks = list(unread_posts_of(viewer).order_by("seq").values_list("seq", "is_whisper"))
    return Unread(
        whispers=[seq for seq, is_whisper in marks if is_whisper],
        posts=[seq for seq, is_whisper in marks if not is_whisper],
        pages=unread_of(viewer).count(),
    )


def _posts(viewer: Viewer, numbers: list[int]) -> list[SeenEvent]:
    """A former GM has marks on whispers that they may no longer read."""
    chains = load_chains(viewer.campaign, numbers).values()
    return [seen[0] for chain in chains if (seen := see_entry(viewer, chain))]


def news_context(viewer: Viewer) -> Context:
    """The oldest first, as they are read. Marking these brings the next."""
    unread = unread_by(viewer)
    numbers = unread.whispers[:_MOST_POSTS_SHOWN] + unread.posts[:_MOST_POSTS_SHOWN]
    shown = _posts(viewer, numbers)
    marks = unread_of(viewer).order_by("-is_new", "-pk")[:_MOST_PAGES_SHOWN]
    pages = list(marks.values_list("page", "page__title", "is_new"))
    return {
        "posts": shown,
        "drawn": Drawn(viewer.campaign, shown),
        "numbers": numbers,
        "further_posts": len(unread.whispers + unread.posts) - len(numbers),
        "pages": pages,
        "further_pages": unread.pages - len(pages),
    }


def unread_news(update: Update) -> list[str]:
    """A few bytes, at which a page asks for its own counts. So a push costs no query for them."""
    is_news = update.view.viewer.member and update.outdated & _MAY_BE_NEWS
    return ['<i id="unread-news" hidden></i>'] if is_news else []
