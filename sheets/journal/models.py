"""Pages and links, their rows in the export, and who may know of a page."""

from typing import Annotated, Literal

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaigns import limits
from campaigns.access import Path, Target, Viewer
from campaigns.files.images import PictureBytes
from campaigns.models import Campaign, Member
from campaigns.stored import Limit, stores
from campaigns.stored.field_rules import ForGms, Is
from campaigns.stored.sizes import size_of
from campaigns.stored.values import LARGEST_NUMBER, EventNumber, Id, LookedUpName, Notes, Record
from sheets.models import Character, GameSession, Npc

# Folding can make a title longer.
LONGEST_KEY = 2 * limits.NAME
# A title and words of 300 characters each, with their signs.
LONGEST_LINK = 606


class PageKind(models.TextChoices):
    PERSON = "person", _("Person")
    FACTION = "faction", _("Faction")
    PLACE = "place", _("Place")
    CLUE = "clue", _("Clue")
    HANDOUT = "handout", _("Handout")
    NOTE = "note", _("Note")
    BOARD = "board", _("Board")


class Pages(models.QuerySet["Page"]):
    def seen_by(self, viewer: Viewer) -> "Pages":
        """The one filter for pages. `Page.is_seen_by` says the same of a loaded one."""
        pages = self.filter(campaign=viewer.campaign, removed=False)
        if viewer.is_gm:
            return pages
        if viewer.member is None:
            return pages.filter(everybody=True)
        chosen = Page.readers.through.objects.filter(member=viewer.member).values("page")
        return pages.filter(Q(everybody=True) | Q(author=viewer.member) | Q(pk__in=chosen))

    def without_texts(self) -> "Pages":
        return self.defer("text", "gm_text")


class Page(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    title = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=8, choices=PageKind, default=PageKind.NOTE.value)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    picture_version = models.CharField(max_length=32, blank=True)
    # The player who began it. A GM's page has none, so that it does not follow them out of office.
    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    everybody = models.BooleanField(default=False)
    readers = models.ManyToManyField(Member, related_name="+")
    npc = models.ForeignKey(Npc, models.SET_NULL, null=True, related_name="+")
    pinned = models.BooleanField(default=False)
    # A GM has shown it, in the event `shown_in`. `shown.py` says who still has it before them.
    on_table = models.BooleanField(default=False)
    shown_in = models.PositiveIntegerField(default=0)
    # Whether its readers may add to it. Until somebody says, only those of a player's page may.
    writable = models.BooleanField(null=True)
    removed = models.BooleanField(default=False)
    size = size_of("text", "gm_text")

    objects = Pages.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["npc"], name="one_page_for_an_npc")]
        indexes = [
            models.Index(fields=["campaign"], condition=Q(pinned=True), name="pinned_pages"),
            models.Index(fields=["campaign"], condition=Q(on_table=True), name="pages_on_table"),
            models.Index(fields=["campaign", "author", "size"], name="page_sizes"),
            # All that the table of contents needs. In the rows it stands behind the long texts.
            models.Index(
                fields=["campaign", "removed", "kind", "title", "everybody", "author", "npc"],
                name="page_titles",
            ),
        ]

    @property
    def subject(self) -> str:
        return f"page:{self.pk}"

    @property
    def insiders(self) -> set[int]:
        """The players who see it even if not everybody does."""
        chosen = {member.pk for member in self.readers.all()}
        return chosen | {self.author_id} if self.author_id else chosen

    @property
    def is_writable(self) -> bool:
        return self.author_id is not None if self.writable is None else self.writable

    def is_seen_by(self, viewer: Viewer) -> bool:
        if self.removed:
            return False
        return viewer.is_gm or self.everybody or viewer.member_id in self.insiders


class PagePicture(models.Model):
    """WebP, in the database as a portrait is."""

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="+")
    image = models.BinaryField()


class Picture(models.Model):
    """One that a text of a page embeds as `![[key.webp]]`. It is as secret as that text."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures", db_index=False)
    field = models.CharField(max_length=16)
    key = models.CharField(max_length=12, db_index=True)
    # The player who brought it. None stands for a GM.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # One that was taken out is kept until it is purged.
    in_text = models.BooleanField(default=False)
    image = models.BinaryField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["page", "field", "key"], name="one_picture_for_a_key")
        ]

    @property
    def markdown(self) -> str:
        return f"![[{self.key}.webp]]"


class Unread(models.Model):
    """A page that a member has not opened since it changed. Reading is no play, so no export holds
    this. With `is_new`, the page was begun or shared with them since."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    is_new = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "page"], name="one_unread_mark")]


class Link(models.Model):
    """A `[[title]]` in one text: a page's, a character's, an NPC's, a session's, a scene's, a chat
    line's (by its `seq`), or with none of these the campaign's. The text stays as it was typed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.CASCADE, null=True, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    scene = models.ForeignKey("sheets.Scene", models.CASCADE, null=True, related_name="+")
    seq = models.PositiveIntegerField(null=True)
    field = models.CharField(max_length=16)
    key = models.CharField(max_length=LONGEST_KEY)
    # None stands for a GM.
    writer = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # One that was cut out is kept, so that it still leads to a renamed page when it is pasted in.
    in_text = models.BooleanField(default=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["campaign", "key"], name="link_by_key"),
            models.Index(fields=["campaign", "seq"], name="link_by_event"),
        ]


class Binding(models.Model):
    """Where a link leads. A reader follows its first binding that they may see, so that one to a
    hidden page makes no difference to them."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="bindings")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # A namesake, or something of a player's that came to it later. A disguised link ignores it.
    by_chance = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]


class TypedLink(models.Model):
    """A `[[title|words]]` that a player has typed, so that its title is no secret from them."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="typed")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    written = models.CharField(max_length=LONGEST_LINK)
    # The number of that edit's event. The same link in an earlier version was somebody else's.
    typed_in = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]


@stores(
    Page,
    "pages",
    limit=Limit("PAGES", _("This campaign is full: the limit is %(limit)s pages.")),
    deleted_for_good=True,
)
class PageRow(Record, kw_only=True):
    id: Id
    title: LookedUpName
    kind: PageKind = PageKind.NOTE
    text: Notes = ""
    gm_text: ForGms[Notes] = ""
    picture_version: Annotated[str, Meta(max_length=32, pattern=r"^[0-9a-f]*$")] = ""
    author: Id | None = None
    everybody: bool = False
    npc: ForGms[Id | None] = None
    pinned: ForGms[bool] = False
    on_table: ForGms[bool] = False
    shown_in: ForGms[Annotated[int, Meta(ge=0, le=LARGEST_NUMBER), Is.EVENT_NUMBER]] = 0
    writable: bool | None = None
    removed: bool = False


@stores(Page.readers.through, "page_readers", parent="page")
class PageReaderRow(Record, kw_only=True):
    page: Id
    member: Id


@stores(PagePicture, "page_pictures", parent="page")
class PagePictureRow(Record, kw_only=True):
    page: Id
    image: PictureBytes


@stores(Picture, "pictures", parent="page")
class PictureRow(Record, kw_only=True):
    id: Id
    page: Id
    field: Literal["text", "gm_text"]
    key: Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
    member: Id | None = None
    in_text: bool = False
    image: PictureBytes


@stores(Link, "links")
class LinkRow(Record, kw_only=True):
    id: Id
    page: Id | None = None
    character: Id | None = None
    npc: Id | None = None
    session: Id | None = None
    scene: Id | None = None
    seq: EventNumber | None = None
    field: Annotated[str, Meta(max_length=16)]
    key: Annotated[str, Meta(max_length=LONGEST_KEY)]
    writer: Id | None = None
    in_text: bool = True


@stores(Binding, "bindings", parent="link")
class BindingRow(Record, kw_only=True):
    id: Id
    link: Id
    page: Id | None = None
    character: Id | None = None
    by_chance: bool = False


@stores(TypedLink, "typed_links", parent="link")
class TypedLinkRow(Record, kw_only=True):
    id: Id
    link: Id
    member: Id
    written: Annotated[str, Meta(max_length=LONGEST_LINK)]
    typed_in: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER), Is.EVENT_NUMBER] = 0


def pages_of(viewer: Viewer) -> Pages:
    return Page.objects.seen_by(viewer)


def deleted_pages_of(viewer: Viewer) -> Pages:
    """Those that the viewer may restore."""
    pages = Page.objects.filter(campaign=viewer.campaign, removed=True)
    if viewer.is_gm:
        return pages
    return pages.filter(author=viewer.member) if viewer.member else pages.none()


def _find(viewer: Viewer, path: Path) -> Page | None:
    return pages_of(viewer).filter(pk=path["id"]).first()


def _find_even_if_deleted(viewer: Viewer, path: Path) -> Page | None:
    return _find(viewer, path) or deleted_pages_of(viewer).filter(pk=path["id"]).first()


PAGE = Target(Page, "campaign", _find)
PAGE_OR_DELETED = Target(Page, "campaign", _find_even_if_deleted)
