"""Pins and relations, their rows in the export, and who may know of them."""

from functools import partial
from typing import Annotated

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.access import Target, Viewer
from campaigns.models import Campaign, Member
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import ForGms
from campaigns.stored.values import Id, Name, Record
from sheets.core.access import by_id, characters_of
from sheets.journal.models import Page, PageKind, Pages, pages_of
from sheets.models import Character

Thing = Page | Character
Share = Annotated[float, Meta(ge=0, le=1)]

FULL_BOARD = _("This board is full: the limit is %(limit)s pins.")


class Pin(models.Model):
    """`x` and `y` are shares of a fixed width and height, so that no pin tells of another."""

    board = models.ForeignKey(Page, models.CASCADE, related_name="pins")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    x = models.FloatField()
    y = models.FloatField()
    hidden = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    removed_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"pin:{self.pk}"

    @property
    def thing(self) -> Thing:
        return _either(self.page, self.character)

    @property
    def pages(self) -> list[Page]:
        """Those that one must see to see it."""
        return [page for page in (self.board, self.page) if page]


class Relation(models.Model):
    """One that a player has drawn is a theory. It is as private as the board they drew it on."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="relations")
    from_page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    from_character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    to_page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    to_character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    label = models.CharField(max_length=limits.NAME)
    # None stands for a GM.
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    board = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    hidden = models.BooleanField(default=True)
    removed = models.BooleanField(default=False)
    removed_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def subject(self) -> str:
        return f"relation:{self.pk}"

    @property
    def ends(self) -> tuple[Thing, Thing]:
        return (
            _either(self.from_page, self.from_character),
            _either(self.to_page, self.to_character),
        )

    @property
    def pages(self) -> list[Page]:
        """Those that one must see to see it."""
        return [page for page in (self.board, self.from_page, self.to_page) if page]


def _either(page: Page | None, character: Character | None) -> Thing:
    thing = page or character
    assert thing
    return thing


def columns_for(thing: Thing, prefix: str = "") -> dict[str, Thing | None]:
    """What a pin, or one end of a relation, stores of a thing."""
    is_page = isinstance(thing, Page)
    return {
        f"{prefix}page": thing if is_page else None,
        f"{prefix}character": None if is_page else thing,
    }


def _ensure_one(page: int | None, character: int | None) -> None:
    if (page is None) == (character is None):
        raise ValueError("Expected either a page or a character")


@stores(Pin, "pins", parent="board", limit=Limit("PINS_KEPT", FULL_BOARD), deleted_for_good=True)
class PinRow(Record, kw_only=True):
    id: Id
    board: Id
    page: Id | None = None
    character: Id | None = None
    x: Share
    y: Share
    hidden: ForGms[bool] = False
    removed: bool = False
    removed_by: Id | None = None

    def __post_init__(self) -> None:
        _ensure_one(self.page, self.character)


@stores(
    Relation,
    "relations",
    limit=Limit("RELATIONS", _("This campaign is full: the limit is %(limit)s relations.")),
    deleted_for_good=True,
)
class RelationRow(Record, kw_only=True):
    id: Id
    from_page: Id | None = None
    from_character: Id | None = None
    to_page: Id | None = None
    to_character: Id | None = None
    label: Name
    author: Id | None = None
    board: Id | None = None
    hidden: ForGms[bool] = True
    removed: bool = False
    removed_by: Id | None = None

    def __post_init__(self) -> None:
        _ensure_one(self.from_page, self.from_character)
        _ensure_one(self.to_page, self.to_character)


def boards_of(viewer: Viewer) -> Pages:
    return pages_of(viewer).filter(kind=PageKind.BOARD)


def _is_seen(viewer: Viewer, prefix: str = "") -> Q:
    pages, characters = pages_of(viewer), characters_of(viewer)
    return Q(**{f"{prefix}page__in": pages}) | Q(**{f"{prefix}character__in": characters})


def _is_told(viewer: Viewer, removed: bool) -> Q:
    """What somebody else has removed, a player may never have seen."""
    if viewer.is_gm:
        return Q()
    return Q(hidden=False, removed_by=viewer.member_id or 0) if removed else Q(hidden=False)


def pins_of(viewer: Viewer, *, removed: bool = False) -> QuerySet[Pin]:
    """The one filter for pins."""
    pins = Pin.objects.filter(_is_seen(viewer), board__in=boards_of(viewer), removed=removed)
    return pins.filter(_is_told(viewer, removed))


def relations_of(viewer: Viewer, *, removed: bool = False) -> QuerySet[Relation]:
    """The one filter for relations."""
    relations = Relation.objects.filter(
        _is_seen(viewer, "from_"),
        _is_seen(viewer, "to_"),
        Q(board=None) | Q(board__in=pages_of(viewer)),
        campaign=viewer.campaign,
        removed=removed,
    )
    return relations.filter(_is_told(viewer, removed))


BOARD = Target(Page, "campaign", by_id(boards_of))
PIN = Target(Pin, "board__campaign", by_id(pins_of))
REMOVED_PIN = Target(Pin, "board__campaign", by_id(partial(pins_of, removed=True)))
RELATION = Target(Relation, "campaign", by_id(relations_of))
REMOVED_RELATION = Target(Relation, "campaign", by_id(partial(relations_of, removed=True)))
