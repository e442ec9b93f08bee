"""Boards and relations, less what their viewer may not see."""

from collections.abc import Iterator

import msgspec
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.names import name_key
from sheets.boards.models import Relation, Thing, pins_of, relations_of
from sheets.boards.things import written_as
from sheets.core.access import characters_of
from sheets.journal.audience import may_write
from sheets.journal.faces import pictures_in_text
from sheets.journal.models import Page, pages_of
from sheets.models import Item, ItemKind


class SeenPin(msgspec.Struct, omit_defaults=True):
    """`thing` is such as `page:7`, and `kind` that page's, or `character`.

    A GM also learns whether it is `hidden`. It is `veiled` if it is hidden, or if it is a GM's page
    that not all the board's readers see.
    """

    id: int
    thing: str
    title: str
    kind: str
    x: float
    y: float
    picture_version: str = ""
    hidden: bool | None = None
    veiled: bool | None = None


class SeenRelation(msgspec.Struct, omit_defaults=True, rename={"from_": "from"}):
    """`author` is the player whose theory it is. `hidden` is for GMs only.

    A bond that links to a page has no `id`, but its item's as `bond`.
    """

    id: int | None
    from_: str
    to: str
    label: str
    author: int | None = None
    bond: int | None = None
    hidden: bool | None = None


class SeenBoard(msgspec.Struct):
    """With a `picture_version` it is a map. `relations` are those between its pins."""

    id: int
    title: str
    picture_version: str
    may_write: bool
    pins: list[SeenPin]
    relations: list[SeenRelation]


def _kept_from_readers(board: Page) -> set[int]:
    """The GMs' pages on it that not all its readers see."""
    pages = Page.objects.filter(pk__in=board.pins.values("page"), everybody=False, author=None)
    if not board.everybody:
        readers = board.insiders
        sharing = Count("readers", filter=Q(readers__in=readers))
        pages = pages.annotate(sharing=sharing).filter(sharing__lt=len(readers))
    return set(pages.values_list("pk", flat=True))


def _see_pins(viewer: Viewer, board: Page) -> Iterator[SeenPin]:
    embedded = Subquery(pictures_in_text(OuterRef("page")).values("key")[:1])
    rows = (
        pins_of(viewer)
        .filter(board=board)
        .annotate(embedded=embedded)
        .values_list(
            *("pk", "x", "y", "hidden", "embedded", "page", "character"),
            *("page__title", "page__kind", "page__picture_version"),
            *("character__name", "character__portrait_version"),
            named=True,
        )
    )
    unseen = _kept_from_readers(board) if viewer.is_gm else set()
    for row in rows:
        picture = row.page__picture_version or row.embedded or row.character__portrait_version
        title, kind = row.page__title or row.character__name, row.page__kind or "character"
        pin = SeenPin(row.pk, written_as(row.page, row.character), title, kind, row.x, row.y)
        pin.picture_version = picture or ""
        if viewer.is_gm:
            pin.hidden = row.hidden
            pin.veiled = row.hidden or row.page in unseen
        yield pin


def see_relations(viewer: Viewer, relations: QuerySet[Relation]) -> Iterator[SeenRelation]:
    """Takes some of `relations_of`."""
    ends = ("from_page", "from_character", "to_page", "to_character")
    for pk, label, author, hidden, *ids in relations.values_list(
        "pk", "label", "author", "hidden", *ends
    ):
        seen = SeenRelation(pk, written_as(*ids[:2]), written_as(*ids[2:]), label, author)
        seen.hidden = hidden if viewer.is_gm else None
        yield seen


def see_bonds(viewer: Viewer, which: Q) -> Iterator[SeenRelation]:
    bonds = Item.objects.filter(
        which,
        kind=ItemKind.BOND,
        removed=False,
        character__in=characters_of(viewer),
        page__in=pages_of(viewer),
    )
    for pk, character, page, name, title in bonds.values_list(
        "pk", "character", "page", "name", "page__title"
    ):
        label = _("Bond") if name_key(name) == name_key(title) else name
        yield SeenRelation(
            None, written_as(None, character), written_as(page, None), label, bond=pk
        )


def relations_at(viewer: Viewer, thing: Thing, *, with_bonds: bool = True) -> list[SeenRelation]:
    """Those at either end of which it stands."""
    column = thing._meta.model_name
    either = Q(**{f"from_{column}": thing}) | Q(**{f"to_{column}": thing})
    return [
        *see_relations(viewer, relations_of(viewer).filter(either)),
        *(see_bonds(viewer, Q(**{str(column): thing})) if with_bonds else ()),
    ]


def see_board(viewer: Viewer, board: Page) -> SeenBoard:
    pins = list(_see_pins(viewer, board))
    pages, characters = board.pins.values("page"), board.pins.values("character")
    starting_here = Q(from_page__in=pages) | Q(from_character__in=characters)
    candidates = [
        *see_relations(viewer, relations_of(viewer).filter(starting_here)),
        *see_bonds(viewer, Q(character__in=characters)),
    ]
    pinned = {pin.thing for pin in pins}
    return SeenBoard(
        id=board.pk,
        title=board.title,
        picture_version=board.picture_version,
        may_write=may_write(viewer, board),
        pins=pins,
        relations=[each for each in candidates if each.from_ in pinned and each.to in pinned],
    )
