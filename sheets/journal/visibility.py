"""A page, less what its viewer may not see."""

from dataclasses import dataclass

import msgspec

from campaigns.access import Viewer
from campaigns.masks import as_read
from campaigns.stored import long_texts_of
from campaigns.stored.field_rules import ForGms
from campaigns.stored.secrecy import less_secrets, may_read
from sheets.journal.audience import may_manage, may_write
from sheets.journal.backlinks import Mention, mentions_of
from sheets.journal.destinations import BoundLinks, Targets, title_of
from sheets.journal.links import Source
from sheets.journal.models import Page
from sheets.journal.pictures import first_picture_in
from sheets.journal.shown import still_shown


class LinkedPage(msgspec.Struct):
    id: int
    title: str


class ListedPage(msgspec.Struct):
    id: int
    title: str
    kind: str


class SeenPage(ListedPage, omit_defaults=True):
    """`links` and `backlinks` are pages, `characters` the sheets that it links to, and `mentions`
    the sheets, NPCs, sessions and chat lines that link here. `author` is the player who began it.

    `members` is for its author and GMs, and everything after that for GMs only. A page that is
    `shown` stands in its readers' scene, and with `on_table` on the table screen too.
    """

    text: str
    picture_version: str
    author: int | None
    everybody: bool
    writable: bool
    may_write: bool
    may_manage: bool
    links: list[LinkedPage]
    characters: list[LinkedPage]
    backlinks: list[LinkedPage]
    mentions: list[Mention]
    members: list[int] | None = None
    gm_text: str | None = None
    npc: int | None = None
    pinned: bool | None = None
    on_table: bool | None = None
    shown: ForGms[bool | None] = None


@dataclass(frozen=True)
class ReadText:
    text: str
    targets: Targets


def texts_in(viewer: Viewer, page: Page, bound: BoundLinks | None = None) -> dict[str, ReadText]:
    """Each text that the viewer may read, by its field."""
    bound = bound or BoundLinks.of(viewer.campaign, [Source.of(page, "text")])
    fields = (field for field in long_texts_of(Page) if may_read(viewer, page, field))
    texts = {field: as_read(viewer, page, field) for field in fields}
    return {
        field: ReadText(text, bound.targets(viewer, Source.of(page, field), text))
        for field, text in texts.items()
    }


def see_page(viewer: Viewer, page: Page, texts: dict[str, ReadText]) -> SeenPage:
    linked = dict.fromkeys(each for read in texts.values() for each in read.targets.values())
    mentions = mentions_of(viewer, page)
    is_shown = viewer.is_gm and bool(still_shown(viewer.campaign, [page]))
    seen = SeenPage(
        id=page.pk,
        title=page.title,
        kind=page.kind,
        text=texts["text"].text,
        picture_version=page.picture_version or first_picture_in(page),
        author=page.author_id,
        everybody=page.everybody,
        writable=page.is_writable,
        may_write=may_write(viewer, page),
        may_manage=may_manage(viewer, page),
        links=[LinkedPage(t.pk, title_of(t)) for t in linked if isinstance(t, Page)],
        characters=[LinkedPage(t.pk, title_of(t)) for t in linked if not isinstance(t, Page)],
        backlinks=[LinkedPage(each.id, each.title) for each in mentions if each.kind == "page"],
        mentions=[each for each in mentions if each.kind != "page"],
        gm_text=page.gm_text,
        npc=page.npc_id if page.npc and not page.npc.removed else None,
        pinned=page.pinned,
        on_table=is_shown and page.everybody,
        shown=is_shown,
    )
    if seen.may_manage:
        seen.members = [member.pk for member in page.readers.all() if not member.removed]
    return less_secrets(viewer, page, seen)
