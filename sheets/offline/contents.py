"""What a player's browser should keep. It drops whatever is not listed here."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version as release

import msgspec
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from campaigns import limits
from campaigns.access import Viewer
from campaigns.actions.editing import version_of
from campaigns.names import name_key
from sheets.boards.visibility import see_board
from sheets.core.queries import Table
from sheets.home.views import home_context
from sheets.journal.destinations import BoundLinks, title_of
from sheets.journal.links import Source
from sheets.journal.models import Page, PageKind, pages_of
from sheets.offline.documents import document, own_sheets, sheet_context, styles
from sheets.web.panels import PanelContext

# A page that it embeds, or in which its text goes on.
_TAKES_IN_A_PAGE = re.compile(r"!\[\[(?![0-9a-f]{12}\.webp)|→ \[\[")


class File(msgspec.Struct, omit_defaults=True):
    """It stands in for the address `at`. One without a `text` is fetched from its `source`."""

    at: str
    text: str = ""
    source: str = ""
    version: str = ""


@cache
def _looks() -> str:
    return version_of((release("zwielicht"), styles()))


def signed(*parts: object) -> str:
    """A plain digest would let its reader check a guess at a masked link."""
    return salted_hmac("copy", repr((_looks(), get_language(), parts))).hexdigest()[:16]


class _Pages:
    """Each with a version that changes whenever its document would, without drawing any."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        newest = pages_of(viewer).defer("gm_text").order_by("-pk")[: limits.COPIED_PAGES]
        self.rows = {page.pk: page for page in newest}
        self._links = BoundLinks.of(viewer.campaign, map(_source, self.rows.values()))
        self._own = {pk: self._own_version(page) for pk, page in self.rows.items()}

    def _own_version(self, page: Page) -> str:
        targets = self._links.all_targets(self._viewer, _source(page))
        links = sorted((key, each.subject, title_of(each)) for key, each in targets.items())
        board = page.kind == PageKind.BOARD and see_board(self._viewer, page)
        return version_of((page.title, page.kind, page.picture_version, page.text, links, board))

    def version(self, page: Page) -> list[object]:
        reached = [page.pk]
        for pk in reached:  # It grows meanwhile.
            if pk in self.rows and _TAKES_IN_A_PAGE.search(self.rows[pk].text):
                targets = self._links.all_targets(self._viewer, _source(self.rows[pk])).values()
                reached += sorted({t.pk for t in targets if isinstance(t, Page)} - set(reached))
        # Of a page beyond the limit nothing is known, so any event may have changed it.
        return [self._own.get(pk, self._viewer.campaign.last_seq) for pk in reached]


def _source(page: Page) -> Source:
    return Source.of(page, "text")


def _page_files(viewer: Viewer, pages: _Pages) -> Iterator[File]:
    frame, pictured = (viewer.campaign.name, own_sheets(viewer)), 0
    for pk, page in pages.rows.items():
        has_pictures = bool(page.picture_version) or "![[" in page.text
        pictured += has_pictures
        query = "?pictures=false" * (has_pictures and pictured > limits.COPIED_WITH_PICTURES)
        source = reverse("page_copy", args=[pk]) + query
        version = signed(frame, query, pages.version(page))
        yield File(reverse("page", args=[pk]), source=source, version=version)


def files_for(viewer: Viewer) -> Iterator[File]:
    """The short ones come with their text, so that they are replaced in one step."""
    campaign, pages = viewer.campaign, _Pages(viewer)
    view = PanelContext(Table(campaign), viewer)
    yield File(reverse("copy_styles"), source=reverse("copy_styles"), version=_looks())
    yield File(reverse("campaign", args=[campaign.pk]), document(view, "home", home_context(view)))
    for pk, _name in own_sheets(viewer):
        at_sheet = PanelContext(view.table, viewer, pk)
        yield File(
            reverse("sheet", args=[pk]), document(at_sheet, "sheet", sheet_context(at_sheet))
        )
    index = {
        "pages": sorted(pages.rows.values(), key=lambda page: (page.kind, name_key(page.title))),
        "left_out": pages_of(viewer).count() - len(pages.rows),
    }
    yield File(reverse("journal", args=[campaign.pk]), document(view, "journal", index))
    yield File("/not-copied", document(view, "missing", {}))
    yield File(reverse("copies") + "remove", document(view, "removed", {}))
    yield from _page_files(viewer, pages)
