"""The pages that a GM is showing. Each viewer gets the latest of them that they may see."""

from django.db.models import Q, prefetch_related_objects

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.core.queries import Table
from sheets.journal.models import Page
from sheets.resolution.earlier_scenes import last_scene_since


def still_shown(campaign: Campaign, pages: list[Page]) -> list[Page]:
    """The latest first. A new scene ends a showing without a write, so its undo brings it back."""
    marked = sorted((page for page in pages if page.on_table), key=lambda page: -page.shown_in)
    began = last_scene_since(campaign, marked[-1].shown_in) if marked else 0
    return [page for page in marked if page.shown_in >= began]


def pages_at_hand(campaign: Campaign) -> tuple[list[Page], list[Page]]:
    """Those that are shown, and those that are pinned. For `Table.once`."""
    at_hand = Q(pinned=True) | Q(on_table=True)
    pages = list(Page.objects.filter(at_hand, campaign=campaign, removed=False).without_texts())
    shown = still_shown(campaign, pages)
    prefetch_related_objects([page for page in shown if not page.everybody], "readers")
    return shown, [page for page in pages if page.pinned]


def shown_to(table: Table, viewer: Viewer) -> Page | None:
    shown, _pinned = table.once(pages_at_hand)
    return next((page for page in shown if page.is_seen_by(viewer)), None)
